#include "commands/batches/claims.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/strings.hpp"
#include "io/text_file.hpp"
#include "output/field_path.hpp"
#include "output/json.hpp"
#include "runtime/errors.hpp"
#include "sweep/journal/row.hpp"

namespace bullpen::commands {
namespace {

constexpr std::int64_t kClaimsVersion = 1;

void replace_all(std::string& text, std::string_view name, const std::string& value) {
  for (std::size_t at = 0; (at = text.find(name, at)) != std::string::npos; at += value.size())
    text.replace(at, name.size(), value);
}

// A file of claims may come from anyone, so it can neither start a program nor write a file.
void check_only_computes(const Invocation& invocation) {
  static const std::vector<std::string> allowed = {
      "compare", "optimal", "rank", "score", "suggest", "verify", "pile solve", "pile ask", "pile grundy"};
  if (std::ranges::find(allowed, invocation.command->name) == allowed.end())
    throw InputError("its command must be one of " + io::join(allowed, ", "));
  for (const Arguments::Entry& entry : invocation.arguments.entries) {
    const Option& option = invocation.command->option(entry.name);
    if (option.is_output() || option.role == Option::Role::program)
      throw InputError("its command may only compute; leave out --{}", entry.name);
    if (find_option(common_options(), entry.name) != nullptr)
      throw InputError("--{} belongs to 'reproduce' itself; leave it out", entry.name);
  }
}

Claim parse_claim(const output::Record& record) {
  static const std::vector<std::string> keys = {"claim",  "source",    "command", "n",
                                                "fields", "published", "slow",    "weights"};
  for (const output::Field& field : record.fields()) {
    if (std::ranges::find(keys, field.name) == keys.end())
      throw InputError("{} is no key{}", io::in_quotes(field.name), io::did_you_mean(field.name, keys));
  }
  Claim claim{.text = record.at("claim").text(),
              .source = record.at("source").text(),
              .command = record.at("command").text(),
              .published = record.at("published")};
  for (const output::Value& field : record.at("fields").list()) claim.fields.push_back(field.text());
  if (const output::Value* sizes = record.find("n")) {
    for (const output::Value& size : sizes->list()) claim.sizes.push_back(size.integer());
  }
  if (const output::Value* slow = record.find("slow")) claim.slow = slow->flag();
  // The name says that 1, 2, 3… are meant as weights, and the mark that --encoding does not apply.
  if (const output::Value* weights = record.find("weights"))
    claim.weights = std::string(io::kByteOrderMark) + output::to_json(output::Record{{"weights", *weights}});
  if (claim.fields.empty() || claim.published.is_null())
    throw InputError("it needs a field and a published value");
  if (claim.sizes.empty() != (claim.command.find("{n}") == std::string::npos))
    throw InputError("'n' and an {n} in the command go together");
  for (const Invocation& invocation : invocations_of(claim, {"secrets", "guesses"}))
    check_only_computes(invocation);
  return claim;
}

// The value of the last digit of a JSON number, such as 0.01 for 4.50 and for 45.0e-1.
double last_place(std::string_view number) {
  const std::size_t end = std::min(number.find_first_of("eE"), number.size());
  const double decimals = number.find('.') < end ? static_cast<double>(end - number.find('.') - 1) : 0;
  const double exponent =
      end < number.size() ? std::strtod(std::string(number.substr(end + 1)).c_str(), nullptr) : 0;
  return std::pow(10, exponent - decimals);
}

bool agree(const output::Value& computed, const output::Value& published, const output::Value& written) {
  const auto is_number = [](const output::Value& value) {
    return value.holds<double>() || value.holds<std::int64_t>();
  };
  if (published.holds<double>() && is_number(computed)) {
    // A half may have been rounded either way, and doubles hold neither number exactly.
    const double noise = 1e-15 * std::abs(published.number());
    return std::abs(computed.number() - published.number()) <= last_place(written.text()) / 2 + noise;
  }
  if (computed.holds<double>() && is_number(published)) return computed.number() == published.number();
  if (!computed.holds<output::List>() || !published.holds<output::List>()) return computed == published;
  bool all = computed.list().size() == published.list().size();
  for (std::size_t i = 0; all && i < published.list().size(); ++i)
    all = agree(computed.list()[i], published.list()[i], written.list()[i]);
  return all;
}

}  // namespace

std::string_view bundled_claims() {
  return
#include "bundled_claims.inc"
      ;
}

std::vector<Claim> parse_claims(std::string_view json, const std::string& source) {
  const output::Value file = output::parse_json(json, source);
  const output::Value written = output::parse_json_as_written(json, source);
  std::vector<Claim> claims;
  std::string place = source;
  try {
    if (const std::int64_t version = file.at("bullpen_claims").integer(); version != kClaimsVersion)
      throw InputError("this release reads version {}, not {}", kClaimsVersion, version);
    for (const output::Value& claim : file.at("claims").list()) {
      place = fmt::format("{}, claim {}", source, claims.size() + 1);
      claims.push_back(parse_claim(claim.record()));
      claims.back().written = written.at("claims").list()[claims.size() - 1].at("published");
    }
  } catch (const InputError& error) {
    throw InputError("{}: {}", place, error.what());
  }
  return claims;
}

std::vector<Invocation> invocations_of(const Claim& claim, const WordListPaths& lists) {
  std::vector<Invocation> invocations;
  for (std::size_t i = 0; i < std::max<std::size_t>(1, claim.sizes.size()); ++i) {
    std::vector<std::string> words = io::split_shell_words(claim.command);
    for (std::string& word : words) {
      if (!claim.sizes.empty()) replace_all(word, "{n}", std::to_string(claim.sizes[i]));
    }
    Invocation& invocation = invocations.emplace_back(read_invocation(std::move(words)));
    if (!claim.weights.empty()) invocation.arguments.in_memory["{weights}"] = claim.weights;
    // After parsing, so that no path is ever taken for an option.
    for (Arguments::Entry& entry : invocation.arguments.entries) {
      if (entry.value == "{words}") {
        entry.value = lists.secrets;
      } else if (entry.value == "{guess-words}") {
        entry.value = lists.guesses;
      }
    }
  }
  return invocations;
}

output::Value figures_in(const Claim& claim, const output::Record& result) {
  output::List figures;
  for (const std::string& path : claim.fields) {
    const output::Value* value = output::find_path(result, path, output::Prefer::place);
    if (value == nullptr) {
      const std::vector<std::string> names = io::texts_of(sweep::flatten(result), &output::Field::name);
      throw MissingField("its result has no field {}{}; choose from {}", io::in_quotes(path),
                         io::did_you_mean(path, names), io::join(names, ", "));
    }
    figures.push_back(*value);
  }
  return figures.size() == 1 ? figures.front() : output::Value(figures);
}

bool matches(const Claim& claim, const output::Value& figures) {
  return agree(figures, claim.published, claim.written);
}

}  // namespace bullpen::commands
