# The command holds its own copy of the library, which saves it a lookup at every start.
bin_PROGRAMS = ptxfe
ptxfe_DEPENDENCIES = $(libptxfe_core_la_OBJECTS)
ptxfe_LDADD = $(libptxfe_core_la_OBJECTS) $(libptxfe_core_la_LIBADD)
ptxfe_SOURCES = \
	cli/attributes.c \
	cli/attributes.h \
	cli/comparison.c \
	cli/comparison.h \
	cli/destination.c \
	cli/destination.h \
	cli/diff.c \
	cli/diff.h \
	cli/directory.c \
	cli/directory.h \
	cli/file.c \
	cli/file.h \
	cli/header.c \
	cli/header.h \
	cli/inventory.c \
	cli/inventory.h \
	cli/job.c \
	cli/job.h \
	cli/main.c \
	cli/message.c \
	cli/message.h \
	cli/modes.c \
	cli/modes.h \
	cli/module.c \
	cli/module.h \
	cli/options.c \
	cli/options.h \
	cli/parallel.c \
	cli/parallel.h \
	cli/path.c \
	cli/path.h \
	cli/replacement.c \
	cli/replacement.h \
	cli/rewrite.c \
	cli/rewrite.h \
	cli/sarif.c \
	cli/sarif.h \
	cli/search.c \
	cli/search.h \
	cli/selection.c \
	cli/selection.h \
	cli/stream.c \
	cli/stream.h \
	cli/temporary.c \
	cli/temporary.h \
	cli/transforms.c \
	cli/transforms.h \
	cli/turns.c \
	cli/turns.h

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = packaging/completion/ptxfe

dist_check_SCRIPTS += tests/cli/options.sh tests/cli/binaries.sh tests/cli/files.sh
