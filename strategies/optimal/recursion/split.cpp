#include "strategies/optimal/recursion/split.hpp"

#include <algorithm>
#include <utility>

#include "engine/table/part_kernels.hpp"
#include "strategies/optimal/recursion/split_kernels.hpp"

namespace bullpen::strategies::optimal {

Split::Split(const SearchSpace& space)
    : space_(space), reply_count_(space.table.reply_count()), set_replies_(space), counts_(reply_count_) {}

void Split::assign(const Node& node, engine::Column guess) {
  parent_ = &node;
  guess_ = guess;
  if (secrets_.size() < node.size()) {
    secrets_.resize(node.size());
    parts_.resize(std::min(node.size(), counts_.size()));
  }
  reply_count_ <= engine::kMaxCountedReplies ? sort_by_kernel() : sort_by_counting();
}

void Split::sort_by_kernel() {
  // Guesses of one node mostly follow each other.
  if (!std::ranges::equal(parent_->secrets, selected_)) {
    selected_.assign(parent_->secrets.begin(), parent_->secrets.end());
    set_replies_.select(selected_);
  }
  few_replies_ = set_replies_.to(guess_);
  std::uint32_t sorted[engine::kMaxCountedReplies];
  part_count_ = sort_parts(few_replies_, reply_count_, sorted);
  for (std::uint32_t i = 0, start = 0; i < part_count_; start += parts_[i++].size) {
    Part& part = parts_[i];
    part.start = start;
    part.size = sorted[i] >> kReplyBits;
    part.reply = static_cast<engine::Reply>(sorted[i] % (1 << kReplyBits));
    part.is_copied = part.has_key = false;
  }
}

void Split::sort_by_counting() {
  const engine::Secrets secrets = parent_->secrets;
  many_replies_.resize(secrets.size());
  order_.clear();
  for (std::size_t i = 0; i < secrets.size(); ++i) many_replies_[i] = space_.table.reply(secrets[i], guess_);
  for (const engine::Reply reply : many_replies_) {
    if (reply != engine::kWin && counts_[reply]++ == 0) order_.push_back(reply);
  }
  // Each reply goes beside its count, so that plain integers sort the parts.
  for (std::uint64_t& reply : order_) reply |= std::uint64_t{counts_[reply]} << 16;
  std::sort(order_.begin(), order_.end(), std::greater<>());
  part_count_ = order_.size();
  for (std::uint32_t i = 0, start = 0; i < part_count_; start += parts_[i++].size) {
    const auto reply = static_cast<engine::Reply>(order_[i]);
    parts_[i] = {
        .start = start, .size = std::exchange(counts_[reply], start), .reply = reply, .is_copied = true};
  }
  for (std::size_t i = 0; i < secrets.size(); ++i) {
    if (many_replies_[i] != engine::kWin) secrets_[counts_[many_replies_[i]]++] = secrets[i];
  }
  for (const Part& part : parts()) counts_[part.reply] = 0;
}

engine::Secrets Split::secrets_of(Part& part) {
  engine::CodeId* const first = &secrets_[part.start];
  if (!std::exchange(part.is_copied, true))
    copy_part(few_replies_, part.reply, parent_->secrets.data(), first);
  return {first, part.size};
}

}  // namespace bullpen::strategies::optimal
