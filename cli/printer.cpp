#include "cli/printer.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>

#include "io/csv.hpp"
#include "io/strings.hpp"
#include "output/json.hpp"
#include "runtime/errors.hpp"

namespace bullpen::cli {
namespace {

output::TableOptions read_table_options(const commands::Arguments& terminal, Format format) {
  for (const char* name : {"columns", "digits"}) {
    if (terminal.has(name) && format == Format::json)
      throw InputError(
          "--{} is for tables, and JSON is always whole; leave it out, or choose another --format", name);
  }
  output::TableOptions options{.digits = terminal.integer("digits", 0, output::kMaxDigits)};
  io::for_each_csv_row(terminal.text("columns").value_or(""), ",",
                       [&](int /*line*/, std::vector<std::string>& names) {
                         options.columns = io::texts_of(names, io::trim);
                         return false;
                       });
  if (terminal.has("columns") && (options.columns.empty() || std::ranges::count(options.columns, "") > 0))
    throw InputError("--columns has an empty name; give names with commas between them");
  return options;
}

}  // namespace

void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw Failure("cannot write to standard output: {}", std::strerror(errno));
}

Printer::Printer(const commands::Arguments& terminal)
    : format_(static_cast<Format>(terminal.choice("format", {"table", "json", "csv", "markdown", "latex"}))),
      options_(read_table_options(terminal, format_)) {}

void Printer::take_pieces_of(const std::string& command, commands::Arguments& arguments) {
  command_ = command;
  if (format_ == Format::csv) arguments.take_rows = std::bind_front(&Printer::print_rows, this);
  if (format_ == Format::table) arguments.show_rows = std::bind_front(&Printer::print_rows, this);
  if (format_ == Format::json) arguments.take_items = std::bind_front(&Printer::print_items, this);
}

void Printer::print_rows(output::Table table) {
  output::Document piece;
  piece.emplace_back(std::move(table));
  options_.apply(piece);
  const auto& rows = std::get<output::Table>(piece[0]);
  print(format_ == Format::table ? output::aligned_rows(rows, widths_)
        : has_begun_             ? output::csv_rows(rows)
                                 : output::to_csv(piece));
  has_begun_ = true;
}

void Printer::print_items(const output::Record& rules, std::string_view field, const output::List& items) {
  std::string text;
  if (!has_begun_) {
    text = output::to_json(commands::Result{.command = command_, .rules = rules}.json_head());
    text.pop_back();
    printed_of_json_ = text.size();
    text += ", " + output::to_json(field) + ": [";
  }
  for (const output::Value& item : items)
    output::append_json(text += std::exchange(has_begun_, true) ? ", " : "", item);
  print(text);
}

// A column's name can be checked only now, and a slip in it must not cost the result. So then all are
// printed.
void Printer::print_result(commands::Result& result) {
  if (format_ == Format::json) {
    std::string text = output::to_json(result.take_json()) + '\n';
    return print(text.replace(0, printed_of_json_, has_begun_ ? "]" : ""));
  }
  output::Document document =
      result.document(format_ == Format::csv ? commands::Reader::program : commands::Reader::person);
  try {
    options_.apply(document);
  } catch (const InputError& error) {
    result.messages.emplace_back(error.what());
    result.exit_code = commands::ExitCode::bad_input;
  }
  if (format_ == Format::csv) return print(output::to_csv(document));
  if (format_ == Format::latex) return print(output::to_latex(document));
  if (format_ == Format::markdown) return print(output::to_markdown(document));
  print((has_begun_ ? "\n" : "") + output::to_aligned_text(document));
}

}  // namespace bullpen::cli
