# The command holds its own copy of the library, which saves it a lookup at every start.
bin_PROGRAMS = ptxfe
ptxfe_LDADD = libptxfe-sealed.o $(JANSSON_LIBS)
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

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = packaging/completion/ptxfe

dist_check_SCRIPTS += tests/cli.sh tests/cli_files.sh
