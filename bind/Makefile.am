libptxfe_core_la_SOURCES += \
	bind/bind.c \
	bind/bind.h \
	bind/binder.c \
	bind/binder.h \
	bind/clash.c \
	bind/clash.h \
	bind/debug.c \
	bind/debug.h \
	bind/declare.c \
	bind/entity.c \
	bind/entity.h \
	bind/lookup.c \
	bind/lookup.h \
	bind/scopes.c \
	bind/scopes.h \
	bind/source_lines.c \
	bind/symbol.c \
	bind/update.c \
	bind/update.h \
	bind/use_index.c \
	bind/use_index.h \
	bind/uses.c \
	bind/uses.h
