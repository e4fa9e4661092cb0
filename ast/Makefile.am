libptxfe_core_la_SOURCES += \
	ast/build.c \
	ast/build.h \
	ast/lines.c \
	ast/lines.h \
	ast/locate.c \
	ast/module.c \
	ast/module.h \
	ast/node.c \
	ast/node.h \
	ast/schema.c \
	ast/schema.h \
	ast/symbol.h \
	ast/walk.c
