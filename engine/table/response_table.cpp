#include "engine/table/response_table.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "engine/sources/reply_table.hpp"
#include "engine/table/anagram_groups.hpp"
#include "runtime/memory.hpp"

namespace bullpen::engine {
namespace {

constexpr std::size_t kCodesOfASmallGame = 1 << 18;

// Groups of anagrams in the order of their sorted symbols, and each group in the order of its codes. They are
// few, so counting them is far quicker than sorting millions of codes. A table keeps its order.
std::vector<CodeId> anagrams_together(const Game& game, const RunControl& control) {
  require_memory(game.rules().name(), least_bytes(game.rules()), control);
  std::vector<CodeId> order(game.guess_count());
  std::iota(order.begin(), order.end(), 0);
  if (game.rules().table) return order;
  const auto hash = [](const Code& code) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(code.data()), code.size()});
  };
  // First a group's size, then its next place.
  std::unordered_map<Code, std::uint32_t, decltype(hash)> places;
  std::vector<std::uint32_t*> place_of;
  place_of.reserve(game.codes().size());
  for (Code code : game.codes()) {
    std::sort(code.begin(), code.end(), std::greater<>());
    ++*place_of.emplace_back(&places[code]);
    // A small game gets its table even after a stop, since a search still has bounds to give.
    if (place_of.size() % kCodesOfASmallGame == 0) control.throw_if_stopped();
  }
  std::vector<Code> groups;
  for (const auto& [symbols, size] : places) groups.push_back(symbols);
  std::sort(groups.begin(), groups.end());
  std::uint32_t start = 0;
  for (const Code& symbols : groups) {
    const std::uint32_t size = std::exchange(places[symbols], start);
    start += size;
  }
  for (CodeId id = 0; id < order.size(); ++id) order[(*place_of[id])++] = id;
  return order;
}

std::unique_ptr<Scorer> scorer_of(const Game& game, const std::vector<CodeId>& guesses) {
  std::unique_ptr<Scorer> scorer = game.source().make_scorer();
  scorer->assign(guesses);
  return scorer;
}

}  // namespace

std::size_t least_bytes(const Rules& rules) {
  const std::size_t each = sizeof(Code) + 2 * sizeof(CodeId) + sizeof(void*);
  if (rules.table) return rules.count_ids() * each + rules.table->bytes();
  return rules.count_ids() * (each + rules.length + rules.alphabet.size());
}

ResponseTable::ResponseTable(const Game& game, const RunControl& control, TableUse use)
    : ResponseTable(game, 0, control) {
  if (repays_storing(use)) store(control.memory_bytes() / 4 * 3, control);
}

ResponseTable::ResponseTable(const Game& game, std::size_t max_bytes, const RunControl& control)
    : game_(game),
      guess_at_(anagrams_together(game, control)),
      column_of_(guess_at_.size()),
      reply_count_(game.source().label_count()),
      scorer_(scorer_of(game, guess_at_)),
      groups_(AnagramGroups::make(game, guess_at_)),
      stride_(scorer_->width() + kTileWidth) {
  for (Column column = 0; column < columns(); ++column) column_of_[guess_at_[column]] = column;
  if (columns() > kCodesOfASmallGame) control.throw_if_stopped();
  store(max_bytes, control);
}

// Fresh memory is filled no faster than replies are scored, so a large table has to be read several times.
bool ResponseTable::repays_storing(TableUse use) const {
  constexpr std::size_t kBytesOfASmallTable = std::size_t{64} << 20;
  const Rules& rules = game_.rules();
  // Groups of anagrams are measured without rows, unless weights or a changing pool get in the way.
  if (use == TableUse::search)
    return !groups_ || !game_.costs_are_totals() || !game_.alike().empty() || !rules.has_fixed_pool();
  if (use == TableUse::replies || groups_) return false;
  // With few replies a tree is deep, and each level of it reads the table once.
  constexpr int kRepliesOfADeepTree = 10;
  return reply_count_ <= kRepliesOfADeepTree || row_bytes() * game_.secrets().size() <= kBytesOfASmallTable;
}

// An odd number of cache lines, so that one column of many rows does not crowd into one cache set.
std::size_t ResponseTable::row_bytes() const { return stride_ * (wide_replies() ? 2 : 1) | kTileWidth; }

void ResponseTable::store(std::size_t max_bytes, const RunControl& control) {
  if (least_bytes(game_.rules()) + row_bytes() * game_.secrets().size() > max_bytes) return;
  rows_ = LargeBuffer(row_bytes() * game_.secrets().size());
  row_of_.resize(game_.id_count());
  for (std::size_t i = 0; i < game_.secrets().size(); ++i)
    row_of_[game_.secrets()[i]] = rows_.data() + i * row_bytes();
  stored_in_bytes_ = !wide_replies();
  fill(control);
}

std::size_t ResponseTable::bytes() const { return least_bytes(game_.rules()) + rows_.size(); }

void ResponseTable::fill(const RunControl& control) {
  const Secrets secrets = game_.secrets();
  const std::size_t rows_a_task = std::max<std::size_t>(1, (std::size_t{1} << 20) / stride_);
  const auto fill_rows = [&](const tbb::blocked_range<std::size_t>& range) {
    control.throw_if_stopped();
    control.report_progress([] { return std::string("building the response table"); });
    for (std::size_t i = range.begin(); i != range.end(); ++i) {
      std::uint8_t* row = row_of_[secrets[i]];
      scorer_->score(secrets[i], 0, stride_, row, row + stride_);
    }
  };
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, secrets.size(), rows_a_task), fill_rows,
                    tbb::simple_partitioner());
}

void TileReader::select(Secrets secrets, const Scorer* guesses) {
  secrets_ = secrets;
  scorer_ = guesses != nullptr ? guesses : &table_.scorer();
  stored_ = guesses == nullptr && table_.stored();
  if (rows_.size() < secrets.size()) rows_.resize(secrets.size());
  const bool wide = table_.wide_replies();
  if (stored_) {
    for (std::size_t i = 0; i < secrets.size(); ++i) rows_[i] = table_.row(secrets[i]);
    high_offset_ = wide ? table_.high_offset() : 0;
    return;
  }
  constexpr std::size_t kWindowBytes = std::size_t{1} << 18;
  window_width_ = std::clamp<std::size_t>(kWindowBytes / kTileWidth / secrets.size(), 1, 15) * kTileWidth;
  window_width_ = std::min(window_width_, scorer_->width());
  high_offset_ = wide ? window_width_ : 0;
  const std::size_t row_bytes = window_width_ + high_offset_;
  if (window_.size() < row_bytes * secrets.size()) window_.resize(row_bytes * secrets.size());
  for (std::size_t i = 0; i < secrets.size(); ++i) rows_[i] = &window_[i * row_bytes];
  window_first_ = window_end_ = 0;
}

Tile TileReader::scored(Column first) {
  if (first < window_first_ || first + kTileWidth > window_end_) {
    // Only a reader that moves straight on is likely to want the tiles that follow.
    const std::size_t tiles_left = (scorer_->width() - first + kTileWidth - 1) / kTileWidth;
    const std::size_t count =
        first == window_end_ ? std::min(window_width_, tiles_left * kTileWidth) : kTileWidth;
    for (std::size_t i = 0; i < secrets_.size(); ++i) {
      std::uint8_t* row = &window_[i * (window_width_ + high_offset_)];
      scorer_->score(secrets_[i], first, count, row, row + high_offset_);
    }
    window_first_ = first;
    window_end_ = first + count;
  }
  return {rows_.data(), row_count(), first - window_first_, high_offset_};
}

}  // namespace bullpen::engine
