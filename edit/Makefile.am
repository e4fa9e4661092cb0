libptxfe_core_la_SOURCES += \
	edit/change.c \
	edit/copy.c \
	edit/copy_locations.c \
	edit/copy_locations.h \
	edit/edit.h \
	edit/headers.c \
	edit/instruction.c \
	edit/load_pragmas.c \
	edit/load_pragmas.h \
	edit/meaning.c \
	edit/modifiers.c \
	edit/names.c \
	edit/place.c \
	edit/rename.c \
	edit/replace.c \
	edit/status.c \
	edit/symbol_map.c \
	edit/symbol_map.h \
	edit/text.c
