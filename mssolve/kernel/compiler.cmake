# Finds a C++ compiler that can build the kernel, or stops with one line that says what is needed.

# Visual Studio before 2022 fuses multiply-adds even under /fp:precise.
set(oldest_GNU 11)
set(oldest_Clang 16)
set(oldest_AppleClang 16)
set(oldest_MSVC 19.30)

function(refuse cause)
  # The leading space keeps CMake from wrapping the line.
  message(FATAL_ERROR " Building mssolve needs a C++20 compiler (GCC 11, Clang 16, Xcode 16, "
                      "Visual Studio 2022, or later), but ${cause}: install one, or use a wheel.")
endfunction()

# Without Visual Studio, CMake on Windows turns to NMake, and would fail for the lack of that.
if(CMAKE_GENERATOR STREQUAL "NMake Makefiles")
  find_program(nmake nmake)
  if(NOT nmake)
    refuse("none was found")
  endif()
endif()

macro(enable_recent_cxx)
  include(CheckLanguage)
  check_language(CXX)
  if(NOT CMAKE_CXX_COMPILER)
    unset(CMAKE_CXX_COMPILER CACHE)  # so that the next build looks again
    refuse("none was found")
  endif()
  enable_language(CXX)
  if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${oldest_${CMAKE_CXX_COMPILER_ID}}")
    refuse("${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}")
  endif()
endmacro()
