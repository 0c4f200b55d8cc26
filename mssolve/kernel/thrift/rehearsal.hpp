// A quick and rough player, who plays on from an option in a whole batch of layouts at once.
#pragma once

#include "thrift/stage.hpp"

namespace mssolve::thrift {

// The mean of the clicks that the stage takes. Only a difference between options means anything.
float rehearse(Stage& stage, const Option& first);

}  // namespace mssolve::thrift
