#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "engine/table/part_sizes.hpp"

// Scores that add a term for each part, by its reply and its size: PartScores in doubles, and a heuristic's
// sum(…) in integers. A table of the terms gives the sums, floors for them, and a screen that dismisses most
// guesses of a tile at once.
namespace bullpen::strategies::one_step {

using Sizes = std::span<const std::uint32_t>;

// One guess's parts: the winning one first, then the others and perhaps empty ones, in no set order.
struct Split {
  Sizes sizes;
  Sizes weights;                          // the sizes again, unless the position has weights
  std::span<const engine::Reply> labels;  // none if a part's place is its label
  engine::CodeId guess = 0;

  engine::Reply label(std::size_t part) const {
    return labels.empty() ? static_cast<engine::Reply>(part) : labels[part];
  }
};

// Dismisses guesses whose sums must be above the best so far. All splits of a set have the same secrets, so
// the least that a secret can add is left out of the terms. What remains of each is rounded down to a byte,
// on a scale that ends near that best, and a kernel adds the bytes. So a guess that may beat the best, or tie
// with it, always passes.
class Screen {
 public:
  struct Floors {
    double each_secret;
    // rows[label][size >> shift] is at most what remains of a part's term; the last serves all larger parts.
    int shift;
    std::vector<std::array<double, engine::kScreenedSizes>> rows;
  };
  Screen(const Floors& floors, std::size_t secrets)
      : floors_(floors), base_(floors.each_secret * static_cast<double>(secrets)) {}

  // A bit for each lane of the tile that `parts` has measured.
  std::uint64_t passing(const engine::PartSizes& parts, double best);

 private:
  const Floors& floors_;
  double base_;
  double scale_ = 0;
  engine::ByteTerms bytes_[engine::kMaxCountedReplies];
};

// T is double or std::int64_t. It never changes, so all threads can share it.
template <class T>
class PartTerms {
 public:
  using Term = std::function<T(engine::Reply reply, std::uint32_t size)>;

  // For sets of up to `most` secrets. Unless `by_reply`, the term is only asked about reply 0. Null if the
  // table would be too large, or if a sum of its integers might overflow.
  static std::shared_ptr<const PartTerms> make(const engine::Game& game, std::size_t most, bool by_reply,
                                               const Term& term);

  T sum(const Split& split) const;
  // No split of so many secrets into just so many parts has a lower sum, or a higher one.
  T least(std::size_t secrets, std::size_t parts, bool may_win) const {
    return low_.at(secrets, parts, may_win);
  }
  T greatest(std::size_t secrets, std::size_t parts, bool may_win) const
    requires std::is_integral_v<T>
  {
    return -high_.at(secrets, parts, may_win);
  }
  // Nothing if the game has too many replies for the kernel.
  std::optional<Screen> screen(std::size_t secrets) const;

 private:
  // Parts have different replies, and none gains less than `slope` for each secret after its first. So a sum
  // is at least that of the least terms for one secret, plus the slope for each secret that is left over.
  struct Floor {
    Floor() = default;
    Floor(const PartTerms& terms, T sign);
    T at(std::size_t secrets, std::size_t parts, bool may_win) const;

    std::vector<T> singles[2];  // by may_win and the number of parts
    double slope = 0;
  };

  PartTerms(const engine::Game& game, std::size_t most, std::size_t rows, std::vector<T> terms);
  T term(std::size_t reply, std::size_t size) const { return terms_[reply * row_stride_ + size]; }
  // Calls visit(reply, size) for the terms, but the win's, that the sets with floors can meet.
  template <class Visit>
  void for_each_small_part(Visit visit) const {
    for (std::size_t size = 1; size <= std::min<std::size_t>(most_, engine::kMaxKernelRows); ++size) {
      for (std::size_t reply = 1; reply < (row_stride_ == 0 ? 2 : replies_); ++reply) visit(reply, size);
    }
  }
  Screen::Floors floors_for(std::size_t labels, double each_secret, int shift) const;

  const engine::Source* labelled_by_;  // null if labels serve as replies
  std::size_t most_;
  std::size_t replies_;
  std::size_t row_stride_;              // 0 if all replies have the same terms
  std::vector<T> terms_;                // 0 for the size 0
  Floor low_, high_;                    // the second is that of the negated terms
  std::vector<Screen::Floors> floors_;  // by shift
};

// A sum of doubles that is rounded only once, as far as two doubles can hold it. So the order of the parts
// breaks no tie.
class CompensatedSum {
 public:
  void operator+=(double term) {
    const double sum = sum_ + term;
    const double added = sum - sum_;
    lost_ += (sum_ - (sum - added)) + (term - added);
    sum_ = sum;
  }
  operator double() const { return sum_ + lost_; }

 private:
  double sum_ = 0;
  double lost_ = 0;
};

// The tables of one run by the turn, for all threads.
template <class T>
class TermTables {
 public:
  // Calls make(most) unless the turn has a table for so many secrets. Null where that gives none.
  template <class Make>
  std::shared_ptr<const PartTerms<T>> find(std::size_t turn, std::size_t secrets, Make make) const {
    const std::lock_guard lock(mutex_);
    auto& [most, table] = tables_[turn];
    if (most < secrets) table = make(most = std::max(secrets, 2 * most));
    return table;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::size_t, std::pair<std::size_t, std::shared_ptr<const PartTerms<T>>>> tables_;
};

}  // namespace bullpen::strategies::one_step
