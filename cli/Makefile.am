# The command holds its own copy of the library, which saves it a lookup at every start.
bin_PROGRAMS = ptxfe
ptxfe_LDADD = libptxfe-core.la
ptxfe_SOURCES = \
	cli/file.c \
	cli/file.h \
	cli/main.c \
	cli/message.c \
	cli/message.h \
	cli/options.c \
	cli/options.h \
	cli/parallel.c \
	cli/replacement.c \
	cli/replacement.h
