libptxfe_core_la_SOURCES += \
	isa/facts.c \
	isa/facts.h \
	isa/features.c \
	isa/features.h \
	isa/isa.h \
	isa/keywords.h \
	isa/layout.h \
	isa/lookup.c \
	isa/match.c \
	isa/mnemonic.c \
	isa/mnemonic.h \
	isa/mnemonic_mismatch.c \
	isa/operand_mismatch.c \
	isa/phrase.c \
	isa/phrase.h \
	isa/public.c \
	isa/spelling.c \
	isa/tables.h \
	isa/variant.c

isa_generator_sources = \
	$(srcdir)/isa/generator/accesses.c \
	$(srcdir)/isa/generator/clauses.c \
	$(srcdir)/isa/generator/conditions.c \
	$(srcdir)/isa/generator/groups.c \
	$(srcdir)/isa/generator/main.c \
	$(srcdir)/isa/generator/operands.c \
	$(srcdir)/isa/generator/output.c \
	$(srcdir)/isa/generator/rules.c \
	$(srcdir)/isa/generator/syntax.c \
	$(srcdir)/isa/generator/targets.c \
	$(srcdir)/isa/generator/text.c \
	$(srcdir)/isa/generator/vocabulary.c \
	$(srcdir)/support/arena.c

isa_generated = isa/tables.c include/ptxfe/opcodes.h isa/checks.h

# The generator runs on the build machine, so automake's own rules cannot make it.
isa/generate: $(isa_generator_sources) isa/generator/generator.h isa/keywords.h isa/layout.h \
		support/arena.h support/phrase.h
	@$(MKDIR_P) isa
	$(AM_V_GEN)$(CC_FOR_BUILD) $(CFLAGS_FOR_BUILD) -I$(srcdir) -o $@ $(isa_generator_sources)

# A header is replaced only when it changes, so editing the description recompiles little.
isa/tables.c: isa/generate $(srcdir)/isa/description $(srcdir)/isa/description/*.isa
	@$(MKDIR_P) include/ptxfe
	$(AM_V_GEN)isa/generate $@.new include/ptxfe/opcodes.h.new isa/checks.h.new \
		$(srcdir)/isa/description/*.isa
	@for header in include/ptxfe/opcodes.h isa/checks.h; do \
		if cmp -s $$header.new $$header; then rm $$header.new; else mv $$header.new $$header; fi; \
	done
	@mv $@.new $@

include/ptxfe/opcodes.h isa/checks.h: isa/tables.c
	@test -f $@ || { rm -f isa/tables.c && $(MAKE) $(AM_MAKEFLAGS) isa/tables.c; }

nodist_libptxfe_core_la_SOURCES += isa/tables.c isa/checks.h
nodist_pkginclude_HEADERS += include/ptxfe/opcodes.h
BUILT_SOURCES += $(isa_generated)
CLEANFILES += $(isa_generated) isa/generate
EXTRA_DIST += $(isa_generator_sources) isa/generator/generator.h isa/description

check_PROGRAMS += tests/isa/explain_test tests/isa/isa_test
dist_check_SCRIPTS += tests/isa/generator.sh
