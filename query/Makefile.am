libptxfe_core_la_SOURCES += \
	query/instruction.c \
	query/isa.c \
	query/meaning.c \
	query/node.c
