cmake_minimum_required(VERSION 3.18...3.31)
include(compiler.cmake)
project(mssolve LANGUAGES NONE)
enable_recent_cxx()

option(MSSOLVE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(native NOMINSIZE STABLE_ABI ${sources})
target_include_directories(native PRIVATE .)
target_link_libraries(native PRIVATE Threads::Threads)
target_compile_features(native PRIVATE cxx_std_20)
set_target_properties(native PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
# Reading the headers is most of the work, so each folder is compiled as one file.
set_target_properties(native PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  get_filename_component(folder ${source} DIRECTORY)
  get_filename_component(folder ${folder} NAME)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()

# Fused multiply-adds would round differently from one processor to the next, and change play.
if(MSVC)
  target_compile_options(native PRIVATE /permissive- /fp:precise
                         $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(native PRIVATE -Wall -Wextra -Wpedantic -ffp-contract=off -fno-math-errno)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC would fuse two passes of a layer's loop, and then fail to vectorise it.
  target_compile_options(native PRIVATE -fno-loop-unroll-and-jam)
  # It would copy sums in narrow pieces that stall the next wide load. Other files need its copies.
  set_source_files_properties(value/model.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-loop-distribute-patterns)
  # What a picture shows does not hang on the last bit, and this is half as fast again.
  set_source_files_properties(pictures/convolution.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
endif()

if(MSSOLVE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(native PRIVATE ${sanitizers} -O1 -g1 -D_GLIBCXX_ASSERTIONS)
  target_link_options(native PRIVATE ${sanitizers})
endif()

install(TARGETS native LIBRARY DESTINATION mssolve/kernel)
