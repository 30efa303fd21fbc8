#include "piles/nim/misere_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/errors.hpp"

namespace bullpen::piles::nim {
namespace {

constexpr Nimber kUnknown = ~Nimber{0};
constexpr std::size_t kBytesEachSum = 64;  // with room for the arrays to double

}  // namespace

// A sum whose options are being solved.
struct MisereGame::Frame {
  struct Option {
    Key key;
    std::size_t place;  // of the heap that is played
    Parts parts;
  };
  std::vector<Heap> heaps;
  std::uint32_t number;
  std::vector<Option> waiting;
  std::vector<std::uint8_t> is_option;  // by value

  std::size_t bytes() const {
    return sizeof(Frame) + waiting.capacity() * sizeof(Option) + heaps.size() * sizeof(Heap);
  }
};

const MisereGame::Key& MisereGame::key_of(Heap heap) {
  const auto [entry, is_new] = keys_.try_emplace(heap);
  if (!is_new) return entry->second;
  std::vector<Parts> moves;
  normal_->list_moves(heap, moves);
  for (std::int64_t& word : entry->second) word = moves.empty() ? 0 : static_cast<std::int64_t>(random_());
  return entry->second;
}

void MisereGame::add(Key& key, Heap heap, int times) {
  const Key& own = key_of(heap);
  for (std::size_t i = 0; i < key.size(); ++i)
    key[i] = static_cast<std::int64_t>(static_cast<std::uint64_t>(key[i]) +
                                       times * static_cast<std::uint64_t>(own[i]));
}

MisereGame::Frame MisereGame::enter(std::vector<Heap> heaps, const Key& key) {
  std::ranges::sort(heaps);
  Frame frame{std::move(heaps), sums_.insert(key)};
  values_.resize(sums_.size(), kUnknown);
  for (std::size_t place = 0; place < frame.heaps.size(); ++place) {
    if (place > 0 && frame.heaps[place] == frame.heaps[place - 1]) continue;
    Key rest = key;
    add(rest, frame.heaps[place], -1);
    moves_.clear();
    normal_->list_moves(frame.heaps[place], moves_);
    for (Parts& parts : moves_) {
      Key after = rest;
      parts.for_each([&](Heap heap) { add(after, heap, 1); });
      frame.waiting.push_back({after, place, std::move(parts)});
    }
  }
  frame.is_option.assign(frame.waiting.size() + 2, 0);
  frame.is_option[0] = frame.waiting.empty() ? 1 : 0;
  return frame;
}

std::optional<Nimber> MisereGame::value_of(std::vector<Heap> heaps, const RunControl& control) {
  Key key{};
  for (const Heap heap : heaps) add(key, heap, 1);
  if (const std::uint32_t known = sums_.find(key);
      known != PositionSet::kAbsent && values_[known] != kUnknown)
    return values_[known];
  std::vector<Frame> path;
  path.push_back(enter(std::move(heaps), key));
  std::size_t path_bytes = path.back().bytes();
  while (!path.empty()) {
    Frame& frame = path.back();
    if (frame.waiting.empty()) {
      values_[frame.number] =
          static_cast<Nimber>(std::ranges::find(frame.is_option, 0) - frame.is_option.begin());
      path_bytes -= frame.bytes();
      path.pop_back();
      continue;
    }
    const Frame::Option& option = frame.waiting.back();
    if (const std::uint32_t number = sums_.find(option.key); number != PositionSet::kAbsent) {
      if (values_[number] == kUnknown)
        throw InputError(
            "play can return to an earlier position, so the game has no misère values; use 'pile solve'");
      if (values_[number] < frame.is_option.size()) frame.is_option[values_[number]] = 1;
      frame.waiting.pop_back();
      continue;
    }
    const bool is_full =
        (sums_.size() + keys_.size()) * kBytesEachSum + 2 * path_bytes > control.memory_bytes();
    if (is_full || (sums_.size() % 256 == 0 && control.stop_requested())) {
      // The sums on the path have no values, which would pass for a cycle later.
      sums_ = PositionSet(2);
      values_.clear();
      return std::nullopt;
    }
    if (sums_.size() % 4096 == 0)
      control.report_progress([&] { return fmt::format("{} sums of heaps", sums_.size()); });
    std::vector<Heap> after = after_move(frame.heaps, option.place, option.parts);
    std::erase_if(after, [this](Heap heap) { return key_of(heap) == Key{}; });
    path.push_back(enter(std::move(after), option.key));
    path_bytes += path.back().bytes();
  }
  return values_[sums_.find(key)];
}

void MisereGame::extend(Nimbers& values, std::size_t count, const RunControl& control) {
  while (values.size() < count) {
    const std::optional<Nimber> value = value_of({static_cast<Heap>(values.size())}, control);
    if (!value) return;
    values.push_back(*value);
  }
}

// Without splits a value still follows from a window of earlier ones.
std::optional<PeriodTheorem> MisereGame::theorem() const {
  return splits() ? std::nullopt : normal_->theorem();
}

std::optional<SumSolution> MisereGame::solve_sum(const std::vector<Heap>& heaps, const RunControl& control) {
  const std::optional<Nimber> value = value_of(heaps, control);
  if (!value) return std::nullopt;
  SumSolution solution{*value};
  for (std::size_t place = 0; place < heaps.size(); ++place) {
    std::vector<Parts> moves;
    normal_->list_moves(heaps[place], moves);
    for (const Parts& parts : moves) {
      std::vector<Heap> after = after_move(heaps, place, parts);
      if (value_of(after, control) == 0U) solution.winning_moves.push_back(std::move(after));
    }
  }
  solution.tidy();
  return solution;
}

}  // namespace bullpen::piles::nim
