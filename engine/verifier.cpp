#include "engine/verifier.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

constexpr std::size_t kMostProblems = 50;

struct Line {
  int number;
  std::vector<CodeId> guesses;
};

class Verifier {
 public:
  Verifier(const Game& game, std::string_view unit, const RunControl& control)
      : game_(game), unit_(unit), control_(control), line_of_(game.codes().size(), 0) {}

  Verdict run(const std::vector<Play>& plays) {
    std::vector<Line> lines;
    for (const Play& play : plays) {
      control_.throw_if_stopped();
      if (auto line = read(play)) lines.push_back(std::move(*line));
    }
    std::vector<const Line*> all;
    for (const Line& line : lines) all.push_back(&line);
    StrategyTree tree = all.empty() ? StrategyTree{} : merge(all);
    std::vector<std::string> problems = problems_.take();
    report_missing(problems);
    if (!problems.empty()) return {std::nullopt, std::move(problems)};
    return {std::move(tree), {}};
  }

 private:
  void report(std::string problem) { problems_.add(std::move(problem)); }
  std::string name(int number) const { return fmt::format("{} {}", unit_, number); }

  void check_stated_replies(const Play& play, const Line& line) {
    for (std::size_t i = 0; i < std::min(play.replies.size(), line.guesses.size()); ++i) {
      const Reply reply = game_.score(line.guesses.back(), line.guesses[i]);
      if (play.replies[i].empty() || game_.feedback().parse(play.replies[i]) == reply) continue;
      return report(fmt::format("{}: the secret {} answers {} with {}, not {}", name(play.line),
                                game_.text(line.guesses.back()), game_.text(line.guesses[i]),
                                game_.feedback().text(reply), io::in_quotes(play.replies[i])));
    }
  }

  // Checks what can be checked of one line alone.
  std::optional<Line> read(const Play& play) {
    const std::string place = name(play.line);
    Line line{play.line, {}};
    try {
      for (const std::string& guess : play.guesses) line.guesses.push_back(game_.parse_guess(guess, place));
    } catch (const InputError& error) {
      report(error.what());
      return std::nullopt;
    }
    if (line.guesses.empty()) return std::nullopt;
    const CodeId secret = line.guesses.back();
    std::string fault;
    if (!std::ranges::binary_search(game_.secrets(), secret)) {
      fault = "is not a possible secret";
    } else if (line_of_[secret] != 0) {
      fault = "already ends " + name(line_of_[secret]);
    } else if (std::ranges::count(line.guesses, secret) > 1) {
      fault = "wins before the line ends";
    } else {
      line_of_[secret] = std::max(play.line, 1);
      check_stated_replies(play, line);
      return line;
    }
    report(fmt::format("{}: {} {}", place, game_.text(secret), fault));
    return std::nullopt;
  }

  std::string moment() const { return turns_.empty() ? "first" : "after " + game_.history_text(turns_); }

  // All of `lines` have had the replies in `turns_`, so all must play one guess now.
  StrategyTree merge(const std::vector<const Line*>& lines) {
    control_.throw_if_stopped();
    const Line& model = *lines.front();
    StrategyTree node{.guess = model.guesses[turns_.size()]};
    std::string objection = game_.objection(node.guess, turns_);
    if (turns_.empty() && game_.first().value_or(node.guess) != node.guess)
      objection = "is not the guess of --first";
    if (!objection.empty()) {
      report(fmt::format("{}: {}, played {}, {}", name(model.number), game_.text(node.guess), moment(),
                         objection));
    }
    std::map<Reply, std::vector<const Line*>> by_reply;
    for (const Line* line : lines) {
      const CodeId guess = line->guesses[turns_.size()];
      if (guess == node.guess) {
        by_reply[game_.score(line->guesses.back(), guess)].push_back(line);
      } else {
        report(fmt::format("{} plays {} {}, where {} plays {}", name(line->number), game_.text(guess),
                           moment(), name(model.number), game_.text(node.guess)));
      }
    }
    node.wins = by_reply.erase(kWin) > 0;
    for (const auto& [reply, part] : by_reply) {
      turns_.push_back({node.guess, reply});
      node.branches.push_back(merge(part));
      node.branches.back().after = reply;
      turns_.pop_back();
    }
    return node;
  }

  void report_missing(std::vector<std::string>& problems) const {
    std::vector<std::string> examples;
    std::size_t missing = 0;
    for (const CodeId secret : game_.secrets()) {
      if (line_of_[secret] == 0 && missing++ < 5) examples.push_back(game_.text(secret));
    }
    if (missing == 0) return;
    problems.push_back(fmt::format("no {} for {} of the {} secrets: {}{}", unit_, missing,
                                   game_.secrets().size(), io::join(examples, ", "),
                                   missing > examples.size() ? ", …" : ""));
  }

  const Game& game_;
  std::string_view unit_;
  const RunControl& control_;
  std::vector<int> line_of_;
  std::vector<Turn> turns_;
  Problems problems_;
};

}  // namespace

void Problems::add(std::string problem) {
  if (listed_.size() < kMostProblems) return listed_.push_back(std::move(problem));
  ++unlisted_;
}

std::vector<std::string> Problems::take() {
  if (unlisted_ > 0) listed_.push_back(fmt::format("and {} more problems", unlisted_));
  return std::move(listed_);
}

Verdict verify(const Game& game, const std::vector<Play>& plays, std::string_view unit,
               const RunControl& control) {
  return Verifier(game, unit, control).run(plays);
}

}  // namespace bullpen::engine
