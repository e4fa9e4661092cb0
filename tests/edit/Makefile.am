check_LTLIBRARIES += tests/edit/libkit.la
tests_edit_libkit_la_SOURCES = \
	tests/edit/kit.c tests/edit/kit.h \
	tests/edit/meaning.c tests/edit/meaning.h \
	tests/edit/random_edits.c tests/edit/random_edits.h

check_PROGRAMS += \
	tests/ast/navigate_test \
	tests/bind/symbol_test \
	tests/edit/copy_test \
	tests/edit/edit_test \
	tests/edit/parts_test \
	tests/edit/place_test \
	tests/edit/random_test

edit_test_ldadd = tests/edit/libkit.la $(LDADD)
tests_ast_navigate_test_LDADD = $(edit_test_ldadd)
tests_bind_symbol_test_LDADD = $(edit_test_ldadd)
tests_edit_copy_test_LDADD = $(edit_test_ldadd)
tests_edit_parts_test_LDADD = $(edit_test_ldadd)
tests_edit_place_test_LDADD = $(edit_test_ldadd)
tests_edit_random_test_LDADD = $(edit_test_ldadd)
tests_library_allocation_test_LDADD = $(edit_test_ldadd)
tests_library_threads_test_LDADD = $(edit_test_ldadd)
