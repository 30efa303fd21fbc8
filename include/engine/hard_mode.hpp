// Programs written against release 0.1 use this path.
#pragma once

#include "engine/game/hard_mode.hpp"
