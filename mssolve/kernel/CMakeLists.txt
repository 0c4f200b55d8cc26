cmake_minimum_required(VERSION 3.18...3.31)
project(mssolve LANGUAGES CXX)

option(MSSOLVE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(_kernel NOMINSIZE ${sources})
target_include_directories(_kernel PRIVATE .)
target_link_libraries(_kernel PRIVATE Threads::Threads)
target_compile_features(_kernel PRIVATE cxx_std_20)
# Fused multiply-adds would round differently from one processor to the next, and change play.
target_compile_options(_kernel PRIVATE -Wall -Wextra -ffp-contract=off -fno-math-errno)

if(MSSOLVE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(_kernel PRIVATE ${sanitizers} -O1 -g1 -D_GLIBCXX_ASSERTIONS)
  target_link_options(_kernel PRIVATE ${sanitizers})
endif()

install(TARGETS _kernel LIBRARY DESTINATION mssolve)
