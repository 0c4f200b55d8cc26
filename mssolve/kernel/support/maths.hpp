// Elementary functions that give the same bits on every system. Those of C libraries differ in the
// last place, which decides between clicks that are equally good. These use only the operations
// that IEEE 754 rounds exactly. From <cmath>, the kernel takes only what is as exact, such as sqrt.
#pragma once

#include <complex>
#include <cstdint>

namespace mssolve::maths {

double exp(double x);
double log(double x);
float log(float x);  // of a positive, normal number
double log2(double x);
double log1p(double x);
double log_factorial(int n);

// The point that lies `part` / `whole` of the way round the unit circle. 0 <= part < whole.
std::complex<double> turn(std::int64_t part, std::int64_t whole);

}  // namespace mssolve::maths
