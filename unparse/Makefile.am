libptxfe_core_la_SOURCES += \
	unparse/dump.c \
	unparse/ptx.c \
	unparse/ptx.h \
	unparse/ptx_layout.c \
	unparse/ptx_parts.c
