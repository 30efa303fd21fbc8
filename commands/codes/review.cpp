#include <fmt/format.h>

#include "commands/codes/cost_options.hpp"
#include "commands/pages.hpp"
#include "io/strings.hpp"
#include "reports/review_fields.hpp"
#include "reports/review_page.hpp"
#include "runtime/errors.hpp"
#include "runtime/memory.hpp"
#include "strategies/optimal/recursion/tasks.hpp"

namespace bullpen::commands {
namespace {

using output::List;
using strategies::ReviewedGame;

constexpr std::size_t kGamesInABatch = 1024;
constexpr std::size_t kBytesOfABatch = std::size_t{4} << 20;
constexpr std::size_t kBytesEachHeldMove = 3000;  // as a record, its copy in the whole result, and its text
constexpr std::size_t kMostFaultsNamed = 20;
constexpr std::size_t kMostMovesForAPerson = 300;

// Takes a log a batch of games at a time. Regret needs all of them at once; without it, each batch is summed
// up and let go.
class Review {
 public:
  Review(const engine::Game& game, const Arguments& arguments, const RunControl& control, Result& result)
      : game_(game),
        path_(*arguments.text("FILE")),
        take_rows_(arguments.take_rows),
        control_(control),
        result_(result) {
    if (!arguments.has("no-regret")) decisions_.emplace();
  }

  void read(Files& files) {
    engine::LogCutter cutter;
    try {
      files.read_lines(path_, "FILE", [&](std::string_view line, const char* fault) {
        fault != nullptr ? cutter.add_unreadable_line(fault, entries_) : cutter.add_line(line, entries_);
        bytes_of_entries_ += line.size();
        if (entries_.size() < kGamesInABatch && bytes_of_entries_ < kBytesOfABatch) return;
        is_streaming_ = take_rows_ && !decisions_;
        replay_entries();
      });
      cutter.finish(entries_);
      replay_entries();
    } catch (const Stopped&) {
      if (games_read_ == 0) throw;
      result_.stop(control_.stop().followed_by(" after " + io::counted(games_read_, "game", "games")));
      result_.missing.push_back(fmt::format("Only the first {} games are scored.", games_read_));
    }
  }

  void finish() {
    if (decisions_ && !decisions_->judge(game_, control_)) {
      result_.stop(control_.stop().followed_by(" before every regret was known; the others have bounds"));
      result_.missing.emplace_back("Some moves have only bounds on their regret.");
    }
    sum_up();
    if (games_read_ == 0) throw InputError("{} holds no game", io::in_quotes(path_));
    if (faults_ == games_read_ && !has_moves_)
      throw InputError("no game can be scored: " + result_.messages.front());
    if (faults_ > kMostFaultsNamed)
      result_.messages.push_back(fmt::format("{} more games are at fault", faults_ - kMostFaultsNamed));
    if (faults_ > 0 && !result_.partial) result_.exit_code = ExitCode::failed;
    if (is_streaming_ && result_.partial) {
      const ReviewedGame notice{.moves = {{.problem = result_.notice()}}};
      take_rows_(reports::table_of_records(reports::move_fields(game_, notice), false));
    }
    result_.fields.set("moves", std::move(moves_));
    result_.fields.set("games", std::move(games_));
    result_.fields.set("players", players_.fields());
  }

  reports::Boards boards;

 private:
  void replay_entries() {
    std::vector<ReviewedGame> batch(entries_.size());
    strategies::optimal::run_tasks(batch.size(), [&](std::size_t i) {
      control_.throw_if_stopped();
      batch[i] = strategies::replay(game_, entries_[i], static_cast<std::int64_t>(games_read_ + i + 1),
                                    decisions_ ? &*decisions_ : nullptr);
    });
    games_read_ += batch.size();
    entries_.clear();
    bytes_of_entries_ = 0;
    for (ReviewedGame& reviewed : batch) {
      held_moves_ += is_streaming_ ? 0 : 1 + reviewed.moves.size();
      waiting_.push_back(std::move(reviewed));
    }
    require_memory("a review of so many moves, unless it has --no-regret and --format csv,",
                   held_moves_ * kBytesEachHeldMove, control_);
    control_.report_progress([&] { return fmt::format("{} games read", games_read_); });
    if (!decisions_) sum_up();
  }

  void sum_up() {
    std::vector<reports::Boards::Board> fields(waiting_.size());
    strategies::optimal::run_tasks(fields.size(), [&](std::size_t i) {
      fields[i] = {reports::game_fields(game_, waiting_[i]), reports::move_fields(game_, waiting_[i])};
    });
    for (std::size_t i = 0; i < fields.size(); ++i) {
      auto& [summary, moves] = fields[i];
      if (!waiting_[i].fault.empty() && ++faults_ <= kMostFaultsNamed) {
        result_.messages.push_back(fmt::format("{}:{}: game {}: {}", path_, waiting_[i].line,
                                               output::Cell(waiting_[i].id).text, waiting_[i].fault));
      }
      has_moves_ |= !moves.empty();
      players_.add(summary);
      boards.offer(summary, moves);
      std::ranges::move(moves, std::back_inserter(moves_));
      if (!is_streaming_) games_.emplace_back(std::move(summary));
    }
    waiting_.clear();
    if (is_streaming_) hand_over_moves();
  }

  void hand_over_moves() {
    constexpr std::size_t kMovesInAPiece = 256;
    std::vector<output::Table> pieces((moves_.size() + kMovesInAPiece - 1) / kMovesInAPiece);
    strategies::optimal::run_tasks(pieces.size(), [&](std::size_t i) {
      const std::span<output::Value> rest = std::span(moves_).subspan(i * kMovesInAPiece);
      const std::span<output::Value> own = rest.first(std::min(rest.size(), kMovesInAPiece));
      pieces[i] = reports::table_of_records(own, false);
      std::ranges::fill(own, output::Value());
    });
    moves_.clear();
    for (output::Table& piece : pieces) take_rows_(std::move(piece));
  }

  const engine::Game& game_;
  const std::string path_;
  const std::function<void(output::Table)>& take_rows_;
  const RunControl& control_;
  Result& result_;
  std::optional<strategies::Decisions> decisions_;
  bool is_streaming_ = false;  // moves go to the front end, and not into the result

  std::vector<engine::LogEntry> entries_;
  std::size_t bytes_of_entries_ = 0;
  std::vector<ReviewedGame> waiting_;
  std::size_t games_read_ = 0;
  std::size_t held_moves_ = 0;
  std::size_t faults_ = 0;
  bool has_moves_ = false;
  List moves_, games_;
  reports::PlayerTotals players_;
};

output::Document present_review(const Result& result, Reader reader) {
  const std::span<const output::Value> moves = result.fields.at("moves").list();
  if (reader == Reader::program)
    return moves.empty() ? output::Document() : output::Document{reports::table_of_records(moves, false)};
  output::Document document;
  if (!moves.empty())
    document.emplace_back(
        reports::table_of_records(moves.first(std::min(moves.size(), kMostMovesForAPerson)), true));
  if (moves.size() > kMostMovesForAPerson) {
    document.emplace_back(
        output::Prose{fmt::format("These are the first {} of {} moves; CSV and JSON have them all.",
                                  kMostMovesForAPerson, moves.size())});
  }
  document.emplace_back(reports::table_of_records(result.fields.at("players").list(), true));
  return document;
}

Result run_review(const Arguments& arguments, Files& files, const RunControl& control) {
  GameSetup setup = set_up_game(GameOptions(arguments), files);
  const auto game = make_game_with_costs(setup, {}, arguments, files);
  Result result{.rules = setup.record, .make_document = present_review};
  Review review(*game, arguments, control, result);
  review.read(files);
  review.finish();
  result.make_report = [game, boards = std::make_shared<reports::Boards>(std::move(review.boards)),
                        inputs = inputs_in_words(setup), origin = page_origin("review", arguments)](
                           const Result& done, std::string_view name, const RunControl&) {
    return name.empty() ? reports::review_page(*game, done.fields.at("players").list(), *boards, inputs,
                                               done.marked(origin))
                        : "";
  };
  if (const auto path = arguments.text("report"))
    files.write(*path, Files::content_of(result), [&] { return result.report(); });
  return result;
}

}  // namespace

Command review_command() {
  return {.name = "review",
          .summary = "Score recorded games move by move",
          .positionals =
              {{.name = "FILE",
                .help = "a game a line: JSON with guesses, and secret or replies; clues as in --history; or "
                        "a row of --per-secret",
                .role = Option::Role::input_file,
                .required = true}},
          .options = with_cost_options(
              {{"no-regret", "", "leave out the exact search, and so each move's regret"},
               {"report", "FILE.html", "write a page with each game's board", Option::Role::output_file}}),
          .examples = {"bullpen review examples/games.jsonl --game mastermind --report games.html",
                       "bullpen review examples/games.jsonl --game mastermind --no-regret --format csv"},
          .run = run_review};
}

}  // namespace bullpen::commands
