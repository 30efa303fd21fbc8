#include "strategies/one_step/part_weights.hpp"

#include <algorithm>
#include <bit>

namespace bullpen::strategies::one_step {

std::vector<std::uint32_t> weights_at(const engine::Position& position) {
  const engine::Costs& costs = position.game.costs();
  const auto is_like_first = [&](engine::CodeId secret) {
    return costs.weight(secret) == costs.weight(position.secrets[0]);
  };
  if (costs.weights.empty() || std::ranges::all_of(position.secrets, is_like_first)) return {};
  const auto halvings = std::bit_width(static_cast<std::uint64_t>(costs.weight_of(position.secrets) - 1) /
                                       kMostWeightOfAPosition);
  std::vector<std::uint32_t> weights;
  for (const engine::CodeId secret : position.secrets)
    weights.push_back(static_cast<std::uint32_t>(costs.weight(secret) >> halvings));
  return weights;
}

std::size_t largest_part_from(const engine::Position& start) {
  const std::int64_t weight =
      std::min<std::int64_t>(start.game.costs().weight_of(start.secrets), kMostWeightOfAPosition);
  return std::max<std::size_t>(start.secrets.size(), weight);
}

PartWeights::PartWeights(const engine::Position& position, std::span<const std::uint32_t> weights)
    : of_secrets_(weights), reader_(position.table), place_of_(position.table.reply_count()) {
  reader_.select(position.secrets);
}

Split PartWeights::split(std::size_t lane, engine::CodeId guess) {
  replies_.assign(1, engine::kWin);
  sizes_.assign(1, 0);
  weights_.assign(1, 0);
  place_of_[engine::kWin] = 1;
  for (int i = 0; i < tile_.row_count; ++i) {
    const engine::Reply reply = tile_.reply(i, lane);
    if (place_of_[reply] == 0) {
      replies_.push_back(reply);
      sizes_.push_back(0);
      weights_.push_back(0);
      place_of_[reply] = static_cast<std::uint32_t>(replies_.size());
    }
    ++sizes_[place_of_[reply] - 1];
    weights_[place_of_[reply] - 1] += of_secrets_[i];
  }
  for (const engine::Reply reply : replies_) place_of_[reply] = 0;
  return {sizes_, weights_, replies_, guess};
}

}  // namespace bullpen::strategies::one_step
