// Programs written against release 0.1 use this path.
#pragma once

#include "strategies/one_step/one_step.hpp"
