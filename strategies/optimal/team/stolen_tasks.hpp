#pragma once

#include <vector>

#include "runtime/team.hpp"
#include "strategies/optimal/bounds/candidate.hpp"
#include "strategies/optimal/search_space.hpp"

// The tasks that one process, the thief, has taken from another, the victim, in the form in which they
// travel. They are either guesses to try against one limit, or questions to answer.
namespace bullpen::strategies::optimal {

// Of a request, or of a node's shared tasks. It is unique among all processes.
using Id = std::uint64_t;

// What does a guess cost, or one of its parts? As ever, a cost from the limit on is only a lower bound.
struct Question {
  engine::Column guess;
  std::optional<engine::Reply> part;
  Cost limit;
  // If given, other threads may lower the limit here meanwhile. A thief cannot see that, and keeps to
  // `limit`.
  const std::atomic<Cost>* falling_limit = nullptr;
  std::size_t task = 0;
  Cost answer = 0;
  bool is_infeasible = false;  // the guess cannot finish within the depth, whatever the cost
};

struct StolenTasks {
  struct Header {
    Id request = 0;  // that asked for them
    Id source = 0;   // the shared tasks that wait for their results
    int measure = 0;
    int width = 0;  // 0 for the exact search
    int depth = 0;
    int played = 0;
    std::size_t most_parts = 0;
    // For guesses:
    Id origin = 0;  // where they were first shared; all who hold some of those have one limit
    Cost floor = 0;
    Cost limit = 0;
  };

  Header header;
  std::vector<Candidate> guesses;
  std::vector<Question> questions;
  std::vector<engine::CodeId> secrets;
  std::vector<engine::HardMode::Demand> greens;
  std::vector<engine::HardMode::Demand> letters;

  bool empty() const { return guesses.empty() && questions.empty(); }

  void set_position(const SearchSpace& space, const Measure& measure, const Node& node);
  // It points into this and into `storage`.
  Node node_in(const SearchSpace& space, AllowedGuesses& storage) const;

  Team::Bytes packed() const;
  static StolenTasks unpacked(std::string_view bytes);
};

}  // namespace bullpen::strategies::optimal
