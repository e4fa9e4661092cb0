libptxfe_core_la_SOURCES += \
	support/alignment.c \
	support/alignment.h \
	support/arena.c \
	support/arena.h \
	support/atom.c \
	support/atom.h \
	support/codes.c \
	support/codes.h \
	support/components.c \
	support/components.h \
	support/diagnostics.c \
	support/diagnostics.h \
	support/json_glue.c \
	support/json_glue.h \
	support/output.c \
	support/output.h \
	support/phrase.h \
	support/pointer_map.c \
	support/pointer_map.h \
	support/search.h \
	support/source.c \
	support/source.h \
	support/stretch.h \
	support/suggest.c \
	support/suggest.h \
	support/word.c \
	support/word.h
