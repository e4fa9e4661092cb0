libptxfe_core_la_SOURCES += \
	unparse/dump.c \
	unparse/kept.h \
	unparse/kept_lists.c \
	unparse/kept_splice.c \
	unparse/kept_text.c \
	unparse/print.c \
	unparse/ptx.c \
	unparse/ptx.h \
	unparse/ptx_layout.c \
	unparse/ptx_parts.c
