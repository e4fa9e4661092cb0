# What is installed keeps its promises.
dist_check_SCRIPTS += \
	tests/package/exports.sh \
	tests/package/header_c.sh \
	tests/package/header_cxx.sh \
	tests/package/imports.sh \
	tests/package/options.sh \
	tests/package/version.sh
EXTRA_DIST += tests/package/CMakeLists.txt tests/package/exports.txt tests/package/installed.sh \
	tests/package/kit.sh tests/package/user.cpp

installcheck-local:
	$(AM_TESTS_ENVIRONMENT) PKG_CONFIG='$(PKG_CONFIG)' $(SHELL) $(srcdir)/tests/package/installed.sh \
		'$(prefix)' '$(bindir)' '$(libdir)'
