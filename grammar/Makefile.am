libptxfe_core_la_SOURCES += \
	grammar/blocks.c \
	grammar/instruction.c \
	grammar/messages.c \
	grammar/outline.c \
	grammar/parse.c \
	grammar/parse.h \
	grammar/parser.h \
	grammar/parts.c \
	grammar/recover.c \
	grammar/runs.c \
	grammar/statements.c \
	grammar/grammar.c

grammar/grammar.c: grammar/grammar.y
	@$(MKDIR_P) grammar
	$(AM_V_GEN)$(BISON) -Wall -Werror --no-lines -o $@ $(srcdir)/grammar/grammar.y

BUILT_SOURCES += grammar/grammar.c
EXTRA_DIST += grammar/grammar.y
MAINTAINERCLEANFILES += grammar/grammar.c
