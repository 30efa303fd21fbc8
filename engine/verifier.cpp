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
  CodeId secret;
  std::vector<CodeId> guesses;
};

class Verifier {
 public:
  Verifier(const Game& game, std::string_view unit, const RunControl& control)
      : game_(game), unit_(unit), control_(control), line_of_(game.id_count(), 0) {}

  Verdict run(const std::vector<Play>& plays) {
    std::vector<Line> lines;
    for (const Play& play : plays) {
      control_.throw_if_stopped();
      if (auto line = read(play)) lines.push_back(std::move(*line));
    }
    std::vector<const Line*> all;
    for (const Line& line : lines) all.push_back(&line);
    StrategyTree tree = all.empty() ? StrategyTree{} : merge(all, game_.secrets());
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
      const Reply reply = game_.score(line.secret, line.guesses[i]);
      if (play.replies[i].empty() || game_.source().parse_reply(play.replies[i]) == reply) continue;
      return report(fmt::format("{}: the secret {} answers {} with {}, not {}", name(play.line),
                                game_.text(line.secret), game_.text(line.guesses[i]), game_.reply_text(reply),
                                io::in_quotes(play.replies[i])));
    }
  }

  bool ends_known() const { return game_.rules().ending == Ending::known; }

  // Checks what can be checked of one line alone.
  std::optional<Line> read(const Play& play) {
    const std::string place = name(play.line);
    if (play.guesses.empty()) return std::nullopt;
    Line line{play.line};
    try {
      for (const std::string& guess :
           std::span(play.guesses).first(play.guesses.size() - (ends_known() ? 1 : 0)))
        line.guesses.push_back(game_.parse_guess(guess, place));
      line.secret = ends_known() ? game_.parse_secret(play.guesses.back(), place) : line.guesses.back();
    } catch (const InputError& error) {
      report(error.what());
      return std::nullopt;
    }

    const CodeId secret = line.secret;
    std::string fault;
    if (!std::ranges::binary_search(game_.secrets(), secret)) {
      fault = "is not a possible secret";
    } else if (line_of_[secret] != 0) {
      fault = "already ends " + name(line_of_[secret]);
    } else if (!ends_known() && std::ranges::count(line.guesses, secret) > 1) {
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

  // With the ending `known`, a line ends exactly when its secret is known. This keeps the lines that go on.
  void check_ends(std::vector<const Line*>& lines, Secrets secrets) {
    const bool is_known = game_.is_known(secrets);
    std::erase_if(lines, [&](const Line* line) {
      const bool ends = line->guesses.size() == turns_.size();
      if (is_known && !ends) {
        report(fmt::format("{} goes on {}, where its secret is known", name(line->number), moment()));
      } else if (ends && !is_known) {
        const CodeId other = *std::ranges::find_if(
            secrets, [&](CodeId secret) { return !game_.is_known(std::array{secret, line->secret}); });
        report(fmt::format("{} ends {}, where the secret may still be {}", name(line->number), moment(),
                           game_.text(other)));
      }
      return is_known || ends;
    });
  }

  // All of `lines` have had the replies in `turns_`, so all must play one guess now. `secrets` are those that
  // give these replies, if the ending needs them.
  StrategyTree merge(std::vector<const Line*> lines, Secrets secrets) {
    control_.throw_if_stopped();
    if (ends_known()) check_ends(lines, secrets);
    if (lines.empty()) return StrategyTree::known(secrets);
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
        by_reply[game_.score(line->secret, guess)].push_back(line);
      } else {
        report(fmt::format("{} plays {} {}, where {} plays {}", name(line->number), game_.text(guess),
                           moment(), name(model.number), game_.text(node.guess)));
      }
    }
    std::map<Reply, std::vector<CodeId>> left;
    for (const CodeId secret : ends_known() ? secrets : Secrets())
      left[game_.score(secret, node.guess)].push_back(secret);
    node.wins = by_reply.contains(kWin);
    for (auto& [reply, part] : by_reply) {
      turns_.push_back({node.guess, reply});
      if (reply != kWin) {
        node.branches.push_back(merge(std::move(part), left[reply]));
        node.branches.back().after = reply;
      } else if (ends_known()) {
        check_ends(part, left[reply]);
      }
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
