#include "commands/piles/start_list.hpp"

#include "piles/memory_stop.hpp"
#include "piles/phrase.hpp"
#include "reports/solve_page.hpp"
#include "runtime/reporting_control.hpp"

namespace bullpen::commands {
namespace {

using reports::SolvedStart;

// By the time that they are printed.
constexpr std::size_t kBytesEachRow = 1500;
constexpr std::size_t kBytesEachMove = 500;
// The first piece is the largest, since it sets the widths of a table's columns.
constexpr std::size_t kBytesOfFirstPiece = 16 << 20;
constexpr std::size_t kBytesOfAPiece = 1 << 20;

bool takes_pieces(const Arguments& arguments) {
  return arguments.take_rows || arguments.show_rows || arguments.take_items;
}

class StartList {
 public:
  StartList(reports::SolvedGame& solved, const Arguments& arguments, Result& result,
            const RunControl& control)
      : solved_(solved),
        arguments_(arguments),
        result_(result),
        control_(control),
        // The rows of a partial result have a mark, which pieces lack.
        may_hand_over_(takes_pieces(arguments) && !result.partial && !solved.solution->stop()) {}

  void add(SolvedStart row) {
    bytes_ += kBytesEachRow + (row.winning_moves ? kBytesEachMove * row.winning_moves->size() : 0);
    solved_.starts_without_moves +=
        row.outcome.winner != piles::Winner::unknown && !row.winning_moves ? 1 : 0;
    rows_.push_back(std::move(row));
    ++count_;
    if (may_hand_over_) {
      if (bytes_ > std::min(has_handed_over_ ? kBytesOfAPiece : kBytesOfFirstPiece, control_.memory_bytes()))
        hand_over();
    } else if (bytes_ > control_.memory_bytes()) {
      throw piles::memory_stop(
          control_, "stopped by the memory limit of {}, which --summary or --format csv would keep,");
    }
    if (count_ % 256 == 0)
      control_.report_progress(
          [&] { return fmt::format("{} of {} starts listed", count_, solved_.row_count()); });
  }

  void note_stop(const Stopped& stop) {
    result_.stop(stop.followed_by(fmt::format(" after listing {} starts", count_)));
    result_.missing.push_back(
        piles::phrase(solved_.language, "Only the first {} of the {} starts are listed.",
                      "Перечислены только первые {} из {} начальных позиций.", count_, solved_.row_count()));
  }

  bool finish() {
    if (!has_handed_over_) {
      result_.fields.set("positions", reports::position_fields(*solved_.game, rows_));
      solved_.rows = std::move(rows_);
      return true;
    }
    if (!rows_.empty()) hand_over();
    if (arguments_.take_rows && result_.partial) {
      output::Table last = reports::position_table(*solved_.game, {solved_.rows.data(), 1}, solved_.language);
      last.rows = {{result_.notice()}};
      arguments_.take_rows(std::move(last));
    }
    return false;
  }

 private:
  void hand_over() {
    if (arguments_.take_items) {
      arguments_.take_items(result_.rules, "positions", reports::position_fields(*solved_.game, rows_));
    } else {
      (arguments_.take_rows ? arguments_.take_rows : arguments_.show_rows)(
          reports::position_table(*solved_.game, rows_, solved_.language));
    }
    for (SolvedStart& row : rows_) {
      if (std::ssize(solved_.rows) < reports::kMostStartsOnAPage) solved_.rows.push_back(std::move(row));
    }
    rows_.clear();
    bytes_ = 0;
    has_handed_over_ = true;
  }

  reports::SolvedGame& solved_;
  const Arguments& arguments_;
  Result& result_;
  const RunControl& control_;
  const bool may_hand_over_;
  bool has_handed_over_ = false;
  std::vector<SolvedStart> rows_;
  std::size_t bytes_ = 0;
  std::int64_t count_ = 0;
};

}  // namespace

void check_room_for_rows(const piles::Starts& starts, const Arguments& arguments, const RunControl& control) {
  if (!takes_pieces(arguments) && !arguments.has("only"))
    starts.require_room(control, kBytesEachRow + kBytesEachMove);
}

bool list_starts(reports::SolvedGame& solved, const Arguments& arguments, Result& result,
                 const RunControl& control) {
  StartList list(solved, arguments, result, control);
  try {
    piles::for_each_solved_start(
        *solved.solution, solved.starts, solved.only, ReportingControl(control),
        [&](piles::Position start, piles::Outcome outcome, piles::WinningMoves moves) {
          list.add(solved.row(std::move(start), outcome, std::move(moves)));
        });
  } catch (const Stopped& stop) {
    list.note_stop(control.stop_or(stop));
  }
  return list.finish();
}

}  // namespace bullpen::commands
