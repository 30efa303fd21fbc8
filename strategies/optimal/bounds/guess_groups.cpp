#include "strategies/optimal/bounds/guess_groups.hpp"

#include <algorithm>

#include "engine/feedback/rule.hpp"
#include "engine/table/guess_planes.hpp"
#include "engine/table/part_kernels.hpp"
#include "strategies/optimal/tuning.hpp"

namespace bullpen::strategies::optimal {

std::unique_ptr<GuessGroups> GuessGroups::make(const engine::ResponseTable& table, std::size_t max_bytes,
                                               const RunControl& control) {
  const engine::Game& game = table.game();
  const int length = game.rules().length;
  if (game.rules().table || !game.rules().feedback().rule().traits.has_anagram_groups ||
      table.reply_count() > 32)
    return nullptr;

  std::unique_ptr<GuessGroups> groups(new GuessGroups);
  groups->group_of_.resize(game.codes().size());
  std::vector<engine::CodeId> models;
  for (engine::Column column = 0; column < table.columns(); ++column) {
    const engine::Code& guess = game.codes()[table.guess_at(column)];
    if (models.empty() ||
        !std::is_permutation(guess.begin(), guess.begin() + length, game.codes()[models.back()].begin())) {
      models.push_back(table.guess_at(column));
      groups->starts_.push_back(column);
    }
    groups->group_of_[table.guess_at(column)] = static_cast<std::uint32_t>(models.size() - 1);
  }
  groups->starts_.push_back(table.columns());
  if (models.size() * tuning::kLeastGuessesInAGroup > table.columns()) return nullptr;

  // Jotto's reply is all but the sum that is wanted.
  const engine::Feedback jotto(engine::FeedbackKind::jotto, length);
  engine::GuessPlanes planes(jotto, game.source().codes());
  planes.assign(models);
  const std::size_t width = planes.width();
  if (width * models.size() > max_bytes) return nullptr;
  groups->length_ = length;
  groups->width_ = width;
  groups->sums_ = engine::LargeBuffer(width * models.size());
  for (std::size_t group = 0; group < models.size(); ++group) {
    if (group % 8192 == 8191 && control.stop_requested()) return nullptr;
    std::uint8_t* const row = groups->sums_.data() + group * width;
    planes.score(models[group], 0, width, row, nullptr);
    for (std::size_t i = 0; i < width; ++i)
      row[i] = static_cast<std::uint8_t>(length - std::max<std::uint8_t>(row[i], 1));
  }
  return groups;
}

void GuessGroups::count_classes(engine::Secrets secrets, std::vector<std::uint32_t>& sizes) const {
  const std::size_t classes = length_ + 1;
  sizes.assign(width_ * classes, 0);
  const std::uint8_t* rows[engine::kMaxKernelRows];
  alignas(engine::kTileWidth) engine::LaneBytes counts[engine::kMaxCountedReplies];
  alignas(engine::kTileWidth) engine::LaneBytes unused;
  for (std::size_t done = 0; done < secrets.size(); done += engine::kMaxKernelRows) {
    const int batch = static_cast<int>(std::min<std::size_t>(engine::kMaxKernelRows, secrets.size() - done));
    for (int i = 0; i < batch; ++i) rows[i] = row(secrets[done + i]);
    for (std::size_t first = 0; first < width_; first += engine::kTileWidth) {
      engine::count_part_sizes({rows, batch, first, 0}, length_, counts, unused);
      for (std::size_t lane = 0; lane < engine::kTileWidth; ++lane) {
        std::uint32_t* const of_group = &sizes[(first + lane) * classes];
        int rest = batch;
        for (int t = 1; t <= length_; ++t) {
          of_group[t] += counts[t - 1][lane];
          rest -= counts[t - 1][lane];
        }
        of_group[0] += rest;
      }
    }
  }
}

}  // namespace bullpen::strategies::optimal
