#pragma once

#include <span>
#include <vector>

#include "strategies/optimal/bounds/set_replies.hpp"
#include "strategies/optimal/search_space.hpp"

// The parts into which one guess splits a node. Every guess that is tried starts here, so a Split keeps its
// buffers from guess to guess. Most guesses are refuted by a part or two, so a part's secrets are copied out
// only on demand. They stay in the node's order.
namespace bullpen::strategies::optimal {

class Split {
 public:
  explicit Split(const SearchSpace& space);

  // The node must stay in place while the split is used.
  void assign(const Node& node, engine::Column guess);

  const Node& parent() const { return *parent_; }
  engine::Column guess() const { return guess_; }
  // All but the winning one, the largest first.
  std::span<Part> parts() { return {parts_.data(), part_count_}; }
  engine::Secrets secrets_of(Part& part);

  // Without hard mode's pool, which is dear to work out. Bounds from the whole pool hold for it too, and so
  // do costs reached with possible secrets alone.
  Node loose_child(Part& part) { return parent_->child(secrets_of(part)); }
  // Valid until the next call.
  Node child(Part& part) {
    return parent_->allowed == nullptr
               ? loose_child(part)
               : space_.child_of(*parent_, {space_.table.guess_at(guess_), part.reply}, secrets_of(part),
                                 allowed_);
  }

 private:
  void sort_by_kernel();
  void sort_by_counting();

  const SearchSpace& space_;
  const int reply_count_;
  const Node* parent_ = nullptr;
  engine::Column guess_ = 0;
  std::vector<Part> parts_;
  std::size_t part_count_ = 0;
  std::vector<engine::CodeId> secrets_;
  SetReplies set_replies_;
  std::vector<engine::CodeId> selected_;       // the secrets that it has
  std::span<const std::uint8_t> few_replies_;  // by secret, for the kernels
  std::vector<engine::Reply> many_replies_;
  std::vector<std::uint32_t> counts_;  // by reply; all zero between calls
  std::vector<std::uint64_t> order_;
  AllowedGuesses allowed_;
};

}  // namespace bullpen::strategies::optimal
