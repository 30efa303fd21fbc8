#pragma once

#include <span>
#include <vector>

#include "strategies/optimal/search_space.hpp"

// The parts into which one guess splits a node. Every guess that is tried starts here, so a Split keeps its
// buffers from guess to guess, and sorts by counting. A part's secrets stay in the node's order.
namespace bullpen::strategies::optimal {

class Split {
 public:
  explicit Split(const SearchSpace& space);

  // The node must stay in place while the split is used.
  void assign(const Node& node, engine::Column guess);

  // All but the winning one, the largest first.
  std::span<Part> parts() { return {parts_.data(), part_count_}; }

  // Without hard mode's pool, which is dear to work out. Bounds from the whole pool hold for it too, and so
  // do costs reached with possible secrets alone.
  Node loose_child(const Part& part) const { return parent_->child(part.secrets()); }
  // Valid until the next call.
  Node child(const Part& part) {
    return parent_->allowed == nullptr
               ? loose_child(part)
               : space_.child_of(*parent_, {space_.table.guess_at(guess_), part.reply}, part.secrets(),
                                 allowed_);
  }

 private:
  const SearchSpace& space_;
  const Node* parent_ = nullptr;
  engine::Column guess_ = 0;
  std::vector<Part> parts_;
  std::size_t part_count_ = 0;
  std::vector<engine::CodeId> secrets_;
  struct Place {
    std::uint32_t reply;
    std::uint32_t index;  // within its part
  };
  std::vector<Place> places_;
  std::vector<std::uint32_t> counts_;  // by reply; all zero between calls
  std::vector<std::uint64_t> order_;
  AllowedGuesses allowed_;
};

}  // namespace bullpen::strategies::optimal
