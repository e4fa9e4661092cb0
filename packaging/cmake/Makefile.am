# For find_package(ptxfe). Make fills these in, as the directories are not final until it runs.
cmakedir = $(libdir)/cmake/ptxfe
nodist_cmake_DATA = packaging/cmake/ptxfe-config.cmake packaging/cmake/ptxfe-config-version.cmake
CLEANFILES += $(nodist_cmake_DATA)

# Libtool's description has the libraries' file names on this system.
packaging/cmake/%.cmake: packaging/cmake/%.cmake.in libptxfe.la
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN). ./libptxfe.la && sed \
		-e "s|[@]shared_library@|$$dlname|" \
		-e "s|[@]static_library@|$$old_library|" \
		-e 's|[@]libdir@|$(libdir)|' \
		-e 's|[@]includedir@|$(includedir)|' \
		-e 's|[@]packages@|jansson $(OPTIONAL_PACKAGES)|' \
		-e 's|[@]libs@|$(LIBS)|' \
		-e 's|[@]version@|$(PACKAGE_VERSION)|' $< >$@.new && mv $@.new $@
