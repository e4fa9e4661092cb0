# A CMake project that uses an installed ptxfe, from C and from C++.
cmake_minimum_required(VERSION 3.16)
project(ptxfe_user C)

find_package(ptxfe 0.2 REQUIRED)

add_executable(emit_saxpy ../../examples/emit_saxpy.c)
target_link_libraries(emit_saxpy ptxfe::ptxfe)

include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  add_executable(user user.cpp)
  target_compile_features(user PRIVATE cxx_std_17)
  target_link_libraries(user ptxfe::ptxfe)
endif()
