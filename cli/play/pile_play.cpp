// `pile play`: a person against the program's best play, and afterwards the move that gave the game away.
#include <cctype>
#include <random>

#include "cli/play/play.hpp"
#include "cli/play/terminal.hpp"
#include "commands/piles/pile_options.hpp"
#include "expression/tokens.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "piles/solve.hpp"
#include "piles/wording/facts.hpp"
#include "piles/wording/phrases.hpp"
#include "piles/wording/problem_statement.hpp"

namespace bullpen::cli {
namespace {

using namespace commands;
using piles::Position;
using piles::Winner;

constexpr std::size_t kMostListed = 12;
constexpr std::size_t kMostPlies = 2000;  // a drawn game need never end

// Without what people type or leave out at will, so that "(7, 31)" is "7 31" and "×2" is "*2".
std::string bare(std::string_view text) {
  std::string kept;
  for (const char letter : io::fold_case(expression::plain_signs(text))) {
    const bool parts = std::string_view(" ,;()[]").find(letter) != std::string::npos;
    if (!parts || (!kept.empty() && std::isdigit(static_cast<unsigned char>(kept.back())) != 0))
      kept += parts ? ' ' : letter;
  }
  for (const std::string_view sign : {"÷", "//", ":"}) {
    for (std::size_t at = 0; (at = kept.find(sign)) != std::string::npos;) kept.replace(at, sign.size(), "/");
  }
  return std::string(io::trim(kept));
}

class PileMatch {
 public:
  PileMatch(const piles::Game& game, Position start, const Arguments& arguments, Terminal& terminal,
            const RunControl& control)
      : game_(game),
        language_(language_from(arguments)),
        max_positions_(max_positions_from(arguments)),
        terminal_(terminal),
        control_(control),
        plays_{std::move(start)} {}

  // Without a side, the person gets the one that can win.
  void play(std::optional<Winner> side) {
    const piles::Outcome start = solved().outcome(plays_[0]);
    person_ = side.value_or(start.winner == Winner::second ? Winner::second : Winner::first);
    say("You are {}. Type the position that you move to, or the move; or hint, or quit.",
        "Вы — {}. Введите позицию, в которую переходите, или сам ход; можно также ввести «подсказка» или "
        "«выход».",
        player(person_, language_));
    for (Winner mover = Winner::first; plays_.size() <= kMostPlies; mover = opponent(mover)) {
      if (const std::optional<bool> last_won = result_for_last_mover(game_, plays_.back())) {
        outcome_ = *last_won == (mover != person_) ? "won" : "lost";
        const std::string reason = because_of_end(game_, plays_.back(), language_);
        outcome_ == "won" ? say("You have won{}.", "Вы выиграли{}.", reason)
                          : say("You have lost{}.", "Вы проиграли{}.", reason);
        break;
      }
      const std::vector<piles::Option> choices = options(solved(), plays_.back());
      const piles::Option* chosen = mover == person_ ? ask(choices) : &best_option(choices);
      if (chosen == nullptr) break;
      if (mover == person_) note_mistake(*chosen, best_option(choices));
      if (mover != person_)
        say("The program moves to {}.", "Программа получает позицию {}.", text_of(*chosen));
      plays_.push_back(chosen->to);
    }
    for (const std::string& line : review_) terminal_.say(line);
    if (review_.empty() && start.winner == opponent(person_))
      say("The start was lost for you against best play.",
          "При правильной игре противника начальная позиция была для вас проигрышной.");
  }

  output::Record fields() const {
    output::List positions;
    for (const Position& position : plays_) positions.push_back(game_.position_value(position));
    return {{"side", to_string(person_)},
            {"outcome", outcome_},
            {"positions", positions},
            {"mistakes", mistakes_}};
  }

 private:
  template <class... Arguments>
  void say(std::string_view english, std::string_view russian, const Arguments&... arguments) {
    terminal_.say(piles::phrase(language_, english, russian, arguments...));
  }
  std::string text_of(const piles::Option& option) const {
    return reached_text(game_, option.moves, option.to, language_);
  }

  // A game without end is solved only as far as one position needs, so a mistake may lead out of the
  // solution.
  const piles::Solution& solved() {
    if (!solution_ || solution_->outcome(plays_.back()).winner == Winner::unknown)
      solution_ = piles::solve(game_, plays_.back(), control_, max_positions_);
    if (solution_->outcome(plays_.back()).winner == Winner::unknown) throw solution_->stop().value();
    return *solution_;
  }

  // Null if the person gives up.
  const piles::Option* ask(const std::vector<piles::Option>& choices) {
    say("The position is {}. You can move to {}.", "Позиция {}. Можно получить {}.",
        game_.position_text(plays_.back()),
        piles::listed(io::texts_of(choices, [&](const auto& option) { return text_of(option); }),
                      kMostListed));
    while (const auto line = terminal_.ask(piles::phrase(language_, "Your move: ", "Ваш ход: "))) {
      const std::string typed = bare(*line);
      const auto is_meant = [&](const piles::Option& option) {
        const auto is_label = [&](const piles::Move& move) {
          return bare(game_.move_text(move, language_)) == typed;
        };
        return !typed.empty() &&
               (bare(game_.position_text(option.to)) == typed || bare(text_of(option)) == typed ||
                std::ranges::any_of(option.moves, is_label));
      };
      const auto count = std::ranges::count_if(choices, is_meant);
      if (count == 1) return &*std::ranges::find_if(choices, is_meant);
      if (typed == "quit" || typed == "выход") break;
      if (typed == "hint" || typed == "подсказка") {
        say("The best move is to {}.", "Лучше всего получить {}.", text_of(best_option(choices)));
      } else if (count > 1) {
        say("Several moves fit that; type the position and the move, as they are listed.",
            "Подходит несколько ходов; введите позицию вместе с ходом, как в списке.");
      } else {
        say("No move leads to {}.", "Хода {} нет.", io::in_quotes(*line));
      }
    }
    return nullptr;
  }

  // In an option's outcome, the first player is the program.
  void note_mistake(const piles::Option& chosen, const piles::Option& best) {
    Winner after = chosen.outcome.winner;
    if (after == Winner::unknown)
      after = piles::solve(game_, chosen.to, control_, max_positions_)->outcome(chosen.to).winner;
    if (after == best.outcome.winner || after == Winner::unknown) return;
    const std::size_t number = (plays_.size() + 1) / 2;
    mistakes_.emplace_back(output::Record{{"move", number},
                                          {"from", game_.position_value(plays_.back())},
                                          {"played", game_.position_value(chosen.to)},
                                          {"better", game_.position_value(best.to)}});
    const bool had_win = best.outcome.winner == Winner::second;
    review_.push_back(piles::phrase(
        language_,
        "The {0} was lost at your move {1}: from {2} you moved to {3}, and {4} would have kept it.",
        "{0} упущена на вашем ходу № {1}: из позиции {2} вы получили {3}, а нужно было получить {4}.",
        had_win ? piles::phrase(language_, "win", "Победа") : piles::phrase(language_, "draw", "Ничья"),
        number, game_.position_text(plays_.back()), text_of(chosen), text_of(best)));
  }

  const piles::Game& game_;
  const piles::Language language_;
  const std::optional<std::uint64_t> max_positions_;
  Terminal& terminal_;
  const RunControl& control_;
  std::vector<Position> plays_;
  std::unique_ptr<piles::Solution> solution_;
  Winner person_ = Winner::first;
  std::string outcome_ = "unfinished";
  output::List mistakes_;
  std::vector<std::string> review_;
};

// Of many starts, one that the person can win in a few moves.
Position choose_start(const PileProblem& problem, const Arguments& arguments, std::optional<Winner> side,
                      const RunControl& control) {
  constexpr std::size_t kBytesEach = 200;
  constexpr std::int64_t kHorizon = 8;
  const piles::Starts starts = problem.starts();
  starts.require_any(control);
  std::vector<piles::Start> all = starts.sorted(control, kBytesEach);
  if (all.size() > 1) {
    const auto solution =
        piles::solve(*problem.game(), {&starts, 1},
                     {.horizon = kHorizon, .max_positions = max_positions_from(arguments)}, control);
    const auto merit = [&](const piles::Start& start) {
      const piles::Outcome outcome = solution->outcome(start.position());
      return outcome.winner != side.value_or(Winner::first)  ? 0
             : outcome.plies > kHorizon || outcome.plies < 3 ? 1
                                                             : 2;
    };
    const int best = merit(std::ranges::max(all, {}, merit));
    std::erase_if(all, [&](const piles::Start& start) { return merit(start) < best; });
  }
  std::mt19937_64 random(arguments.integer("seed", 0, INT64_MAX).value_or(std::random_device()()));
  const piles::PositionView start = all[random() % all.size()].position();
  return {start.begin(), start.end()};
}

template <Dialogue Where>
Result run_pile_play(const Arguments& arguments, Files& files, const RunControl& control) {
  const piles::Language language = language_from(arguments);
  std::optional<Winner> side;
  if (arguments.has("side")) side = static_cast<Winner>(arguments.choice("side", {"first", "second"}));
  const PileProblem problem(arguments, files);
  piles::refuse_if_scoring(*problem.game(), "'pile play'");
  const RunControl thinking(without_progress(control));
  const Position start = choose_start(problem, arguments, side, thinking);
  Terminal terminal(Where == Dialogue::on_output ? stdout : stderr, control);
  const std::string rules = piles::state_problem(*problem.game(), {}, language, control).rules_text();
  for (const std::string_view line : io::split(rules, '\n')) terminal.say(line);
  terminal.say(piles::phrase(language, "The start is {}.", "Начальная позиция — {}.",
                             problem.game()->position_text(start)));

  PileMatch match(*problem.game(), start, arguments, terminal, thinking);
  Result result{.rules = problem.description()};
  try {
    match.play(side);
  } catch (const Stopped& stop) {
    result.stop(stop);
  }
  result.fields = match.fields();
  result.make_document = Where == Dialogue::on_output ? fixed_document({}) : fields_in_one_row;
  return result;
}

}  // namespace

Command pile_play_command(Dialogue dialogue) {
  std::vector<Option> options = {
      {"side", "WHO", "first or second: the player that you are (default: the one who can win)"},
      {"seed", "N", "makes the choice among many starts the same each time"}};
  for (Option& option : pile_rule_options()) options.push_back(std::move(option));
  options.push_back(letters_option());
  return {.name = "pile play",
          .summary = "Play a pile game against the program, and see where the win was lost",
          .positionals = {rule_file_positional()},
          .options = std::move(options),
          .examples = {"bullpen pile play overshoot --start 9", "bullpen pile play exam-two-piles --lang ru"},
          .run = dialogue == Dialogue::on_output ? run_pile_play<Dialogue::on_output>
                                                 : run_pile_play<Dialogue::on_errors>};
}

}  // namespace bullpen::cli
