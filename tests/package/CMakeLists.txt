# A CMake project that uses an installed ptxfe.
cmake_minimum_required(VERSION 3.16)
project(emit_saxpy C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(ptxfe REQUIRED IMPORTED_TARGET ptxfe)

add_executable(emit_saxpy ../../examples/emit_saxpy.c)
target_link_libraries(emit_saxpy PkgConfig::ptxfe)
