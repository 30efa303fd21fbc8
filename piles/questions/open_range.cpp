#include "piles/questions/open_range.hpp"

#include <cmath>

#include "piles/pile_game.hpp"
#include "piles/questions/matcher.hpp"

namespace bullpen::piles {
namespace {

// A range is widened to so many starts where that is sure to settle the answer, and to fewer in mere hope.
constexpr double kMostStarts = 20'000'000;
constexpr double kMostStartsInHope = 100'000;
constexpr double kWideningFactor = 4;
constexpr double kFewestAfterWidening = 1000;

// How far the open range can go before there are more than so many starts.
double value_after(const Starts& starts, std::size_t open, double count) {
  constexpr double kLargest = 9e15;  // a double holds every whole number up to here
  const Range& own = starts.ranges()[open];
  for (const Range& range : starts.ranges()) count /= &range == &own ? 1 : static_cast<double>(range.size());
  const double most =
      static_cast<double>(own.least) + (std::floor(count) - 1) * static_cast<double>(own.step);
  return std::abs(static_cast<double>(own.least)) > kLargest ? -INFINITY : std::min(most, kLargest);
}

// Nothing if the solution does not reach far enough to tell.
std::optional<bool> has_match_from(const Question& question, std::size_t range, std::int64_t from,
                                   const Solution& solution, const RunControl& control) {
  bool found = false;
  try {
    Matcher(question, solution, question.counts_own_moves, control)
        .for_each_match(
            [&](const Start& start, std::int64_t) { return !(found = start.values[range] >= from); });
  } catch (const Undecided&) {
    return std::nullopt;
  }
  return found;
}

}  // namespace

bool takes_least_of(const Question& question, std::size_t range) {
  const expression::Node variable{.operation = expression::Operation::variable,
                                  .value = static_cast<std::int64_t>(range)};
  return (question.take == Take::min || question.take == Take::smallest) &&
         question.value.nodes() == std::vector{variable};
}

OpenRange::OpenRange(const Game& game, const Question& question) {
  const std::vector<Range>& ranges = question.starts.ranges();
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    if (ranges[index].is_open) open_.push_back(index);
  }
  const auto* piles = dynamic_cast<const PileGame*>(&game);
  if (open_.size() != 1 || piles == nullptr) return;
  far_ = find_far_starts(piles->rules(), question, open_[0]);
  if (far_ && static_cast<double>(far_->from) + static_cast<double>(far_->period) - 1 >
                  value_after(question.starts, open_[0], kMostStarts))
    far_.reset();
}

std::optional<Starts> OpenRange::judge(const Question& question, Answer& answer, const Solution& solution,
                                       const RunControl& control) const {
  if (open_.empty() || !answer.is_known) return std::nullopt;
  const std::size_t open = open_[0];
  const Range& range = question.starts.ranges()[open];
  using Kind = RangeFinding::Kind;
  RangeFinding& finding = answer.finding.emplace(RangeFinding{Kind::is_least});
  for (const std::size_t index : open_) finding.searched.push_back(question.starts.ranges()[index]);

  answer.has_seen_all = false;
  const bool takes_least = open_.size() == 1 && takes_least_of(question, open);
  if (takes_least && std::ssize(answer.numbers) == question.how_many) return std::nullopt;
  answer.is_settled = false;
  finding.kind = Kind::unsettled;
  // By steps, so that an early answer is found early, and a stop keeps most of the search.
  const double further = static_cast<double>(range.least) +
                         std::max(static_cast<double>(range.size()) * kWideningFactor, kFewestAfterWidening) *
                             static_cast<double>(range.step);
  const auto widened_within = [&](double most) {
    return question.starts.widened(open, static_cast<std::int64_t>(std::min(further, most)));
  };
  if (far_ && range.most < far_->from + far_->period - 1)
    return widened_within(static_cast<double>(far_->from + far_->period - 1));

  const std::optional<bool> is_endless =
      far_ ? has_match_from(question, open, far_->from, solution, control) : std::nullopt;
  if (is_endless == false) {
    answer.is_settled = answer.has_seen_all = true;
    finding = {Kind::repeats, finding.searched, far_->from, far_->period};
    return std::nullopt;
  }
  if (is_endless == true) finding.kind = Kind::endless;
  const double most = value_after(question.starts, open, is_endless ? kMostStarts : kMostStartsInHope);
  if (!takes_least || most < static_cast<double>(range.most) + static_cast<double>(range.step))
    return std::nullopt;
  return widened_within(most);
}

}  // namespace bullpen::piles
