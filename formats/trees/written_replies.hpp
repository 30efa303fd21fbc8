#pragma once

#include <vector>
#include "engine/verifier.hpp"

// People write replies into their trees in many ways, and only the game tells a reply from a guess.
namespace bullpen::engine {

// The plays of a path list, with any replies between the guesses taken out and stated as the game writes
// them. A number after a reply, such as the count of secrets left, is passed over, and so is a heading.
std::vector<Play> with_replies_apart(const Game& game, const std::vector<Play>& plays,
                                     const RunControl& control);

// The plays of DOT or JSON, with their replies as the game writes them, and without those that only go on.
std::vector<Play> with_plain_replies(const Game& game, const std::vector<Play>& plays,
                                     const RunControl& control);

// Whether most plays could be those of some game, if not of this one.
bool look_like_plays(const Game& game, const std::vector<Play>& plays);

}  // namespace bullpen::engine
