libptxfe_core_la_SOURCES += \
	json/compare.c \
	json/document.c \
	json/draft.c \
	json/format.h \
	json/load.c \
	json/marked_lines.c \
	json/places.c \
	json/places.h \
	json/read.c \
	json/reader.h \
	json/refuse.c \
	json/values.c \
	json/write.c

# Like the ISA's generator, this one runs on the build machine.
json_schema_sources = $(srcdir)/json/make_schema.c $(srcdir)/ast/schema.c $(srcdir)/support/word.c
json/make_schema: $(json_schema_sources) json/format.h ast/kinds.h ast/node.h ast/schema.h support/word.h \
		include/ptxfe/json.h include/ptxfe/kinds.h include/ptxfe/opcodes.h isa/checks.h
	@$(MKDIR_P) json
	$(AM_V_GEN)$(CC_FOR_BUILD) $(CFLAGS_FOR_BUILD) -I. -Iinclude -I$(srcdir) -I$(srcdir)/include \
		-o $@ $(json_schema_sources)

json/ptxfe.schema.json: json/make_schema
	$(AM_V_GEN)json/make_schema >$@.new && mv $@.new $@

nodist_pkgdata_DATA = json/ptxfe.schema.json
CLEANFILES += json/make_schema json/ptxfe.schema.json
EXTRA_DIST += json/make_schema.c

check_PROGRAMS += tests/json/json_test

if HAVE_LINKER_WRAP
check_PROGRAMS += tests/json/allocation_test
endif
tests_json_allocation_test_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc

dist_check_SCRIPTS += tests/json/schema.sh tests/json/recipes.sh tests/json/stored.sh
EXTRA_DIST += examples/rewrite_json.py tests/json/fits.py tests/json/sample.ptx tests/stored
