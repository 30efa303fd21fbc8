#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "commands/batches/claims.hpp"
#include "formats/words/word_list.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

std::vector<Claim> chosen_claims(const Arguments& arguments, Files& files) {
  if (arguments.has("words") != arguments.has("guess-words"))
    throw InputError("Wordle needs both of its lists; give --words and --guess-words");
  const auto path = arguments.text("claims");
  std::vector<Claim> claims =
      path ? parse_claims(files.read(*path, "--claims", kMaxClaimsBytes, Files::Encoding::utf8), *path)
           : parse_claims(bundled_claims(), "claims.json");
  const std::string wanted = io::fold_case(arguments.text("only").value_or(""));
  std::erase_if(claims, [&](const Claim& claim) {
    return io::fold_case(claim.text + ' ' + claim.source).find(wanted) == std::string::npos ||
           (claim.slow && !arguments.has("all"));
  });
  const std::size_t without_lists = std::erase_if(
      claims, [&](const Claim& claim) { return claim.needs_word_lists() && !arguments.has("words"); });
  if (claims.empty()) {
    throw InputError(
        "no claim is left to reproduce; change --only, add --all, or give --words and --guess-words");
  }
  if (without_lists > 0 && arguments.has("all"))
    files.notes.push_back(
        {"the claims about Wordle are left out; give its lists with --words and --guess-words"});
  return claims;
}

// Throws Stopped rather than let a figure from an unfinished run be compared.
output::Value compute(const Claim& claim, const Arguments& given, std::vector<Files::Note>& notes,
                      const RunControl& control) {
  output::List figures;
  const WordListPaths lists{given.text("words").value_or(""), given.text("guess-words").value_or("")};
  for (Invocation& invocation : invocations_of(claim, lists)) {
    invocation.arguments.in_memory.insert(given.in_memory.begin(), given.in_memory.end());
    if (const auto encoding = given.text("encoding"))
      invocation.arguments.entries.push_back({"encoding", *encoding});
    control.throw_if_stopped();
    RunControl::Settings settings = control.nested();
    if (settings.on_progress) {
      settings.on_progress = [&claim, show = settings.on_progress](const std::string& text) {
        show(claim.text + ": " + text);
      };
    }
    const RunControl own(std::move(settings));
    Files files(invocation.arguments, own);
    const Result result = invocation.command->run_to_end(invocation.arguments, files, own);
    // A claim's own weights are nothing that the user could mend.
    for (const Files::Note& note : files.notes) {
      if (claim.weights.empty() && std::ranges::count(notes, note.text, &Files::Note::text) == 0)
        notes.push_back(note);
    }
    if (result.exit_code == ExitCode::stopped) {
      control.throw_if_stopped();
      throw result.first_stop.value();
    }
    figures.push_back(figures_in(claim, result.fields));
  }
  return claim.sizes.empty() ? figures.front() : output::Value(figures);
}

output::Document present_reproduce(const output::List& rows) {
  output::Table table{{"claim", "source", "published", "computed", "matches", "seconds"}};
  std::size_t matches = 0;
  for (const output::Value& row : rows) {
    matches += row.at("matches") == true ? 1 : 0;
    table.rows.push_back({row.at("claim"), row.at("source"), row.at("published"), row.at("computed"),
                          row.at("matches").is_null() ? ""
                          : row.at("matches").flag()  ? "yes"
                                                      : "NO",
                          output::Cell::fixed(row.at("stats").at("seconds").number(), 3)});
  }
  return {table, output::Prose{fmt::format("{} of {} claims match.", matches, rows.size())}};
}

Result run_reproduce(const Arguments& arguments, Files& files, const RunControl& control) {
  Result result;
  const std::vector<Claim> claims = chosen_claims(arguments, files);
  for (const char* name : {"words", "guess-words"}) {
    // A wrong path is told now, and not after the slow claims.
    if (const auto path = arguments.text(name))
      Files(arguments, control).read(*path, name, engine::kMaxWordListBytes);
  }
  output::List rows;
  for (const Claim& claim : claims) {
    control.report_progress([&] { return fmt::format("claim {} of {}", rows.size() + 1, claims.size()); });
    const double start = control.elapsed_seconds();
    output::Value computed;
    bool is_checked = true;
    std::string cause = "differs from the published value";
    try {
      computed = compute(claim, arguments, files.notes, control);
    } catch (const Stopped& stop) {
      result.stop(Stopped(fmt::format("{} of {} claims are not done: {}", claims.size() - rows.size(),
                                      claims.size(), stop.what()),
                          stop.cause()));
      break;
    } catch (const MissingField& error) {
      is_checked = false;
      cause = fmt::format("cannot be checked: {}", error.what());
    } catch (const Error& error) {
      cause = fmt::format("could not be computed: {}", error.what());
    }
    const bool is_match = matches(claim, computed);
    if (!is_match) {
      result.exit_code = std::max(result.exit_code, is_checked ? ExitCode::failed : ExitCode::bad_input);
      result.messages.push_back(fmt::format("{} {}", io::in_quotes(claim.text), cause));
    }
    const double seconds = std::round((control.elapsed_seconds() - start) * 1e6) / 1e6;
    rows.emplace_back(output::Record{{"claim", claim.text},
                                     {"source", claim.source},
                                     {"command", claim.command},
                                     {"published", claim.published},
                                     {"computed", computed},
                                     {"matches", is_checked ? is_match : output::Value()},
                                     {"stats", output::Record{{"seconds", seconds}}}});
  }
  result.make_document = fixed_document(present_reproduce(rows));
  result.fields.set("rows", std::move(rows));
  return result;
}

}  // namespace

Command reproduce_command() {
  using Role = Option::Role;
  return {.name = "reproduce",
          .summary = "Recompute published figures and compare them",
          .options = {{"all", "", "add the slow claims"},
                      {"only", "TEXT", "keep the claims that hold this text, or whose source does"},
                      {"words", "FILE", "Wordle's original 2315 secrets, for the claims about it",
                       Role::input_file},
                      {"guess-words", "FILE", "its original 12972 guesses", Role::input_file},
                      {"claims", "FILE", "take the claims from this file instead", Role::input_file}},
          .examples = {"bullpen reproduce", "bullpen reproduce --only Kooi --format markdown"},
          .run = run_reproduce};
}

}  // namespace bullpen::commands
