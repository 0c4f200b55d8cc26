// The safe click to make: the rater's favourite, unless one near it does better in rehearsal.
#pragma once

#include <optional>

#include "thrift/rater.hpp"

namespace mssolve::thrift {

std::optional<Option> best_option(const Outlook& outlook, const Rater& rater);

}  // namespace mssolve::thrift
