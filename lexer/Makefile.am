libptxfe_core_la_SOURCES += \
	lexer/classify.c \
	lexer/scanner.h \
	lexer/tokens.c \
	lexer/words.c \
	lexer/words.h \
	lexer/write.c \
	lexer/scanner.c

# Flex's report goes to the current directory, so it runs in one of its own.
lexer/scanner.c: lexer/scanner.l
	@$(MKDIR_P) lexer/report
	$(AM_V_GEN)cd lexer/report && $(FLEX) --backup --noline -o scanner.c $(abs_srcdir)/lexer/scanner.l
	@grep -q 'No backing up' lexer/report/lex.backup || { cat lexer/report/lex.backup; exit 1; }
	@mv lexer/report/scanner.c $@ && rm -r lexer/report

BUILT_SOURCES += lexer/scanner.c
EXTRA_DIST += lexer/scanner.l
MAINTAINERCLEANFILES += lexer/scanner.c
