// Writes the man page and the bash completion from the command registry, so that neither can fall behind.
#include <cstdio>
#include <string>

#include "cli/parser.hpp"
#include "io/atomic_file.hpp"

namespace bullpen::cli {
namespace {

std::string roff(const std::string& text) {
  std::string escaped = "\\&";
  for (const char c : text)
    escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string(1, c);
  return escaped + '\n';
}

std::string roff_options(const std::vector<Option>& options, const std::string& dashes) {
  std::string text;
  for (const Option& option : options)
    text += ".TP\n\\fB" + roff(dashes + option.name + " " + option.value) + "\\fR" + roff(option.help);
  return text;
}

std::string man_page() {
  std::string text =
      ".\\\" -*- coding: UTF-8 -*-\n.TH BULLPEN 1\n.SH NAME\nbullpen \\- exact solvers for code-breaking "
      "games and pile games\n"
      ".SH SYNOPSIS\n.B bullpen\n.RI [ COMMAND \"] [\" options ]\n.SH OPTIONS OF EVERY COMMAND\n" +
      roff_options(shared_options(), "--") + ".SH COMMANDS\n";
  for (const Command& command : terminal_commands()) {
    text += ".SS " + roff(command.name) + roff(command.summary + ".") +
            roff_options(command.positionals, "") + roff_options(command.options, "--") + ".PP\n.nf\n";
    for (const std::string& example : command.examples) text += roff(example);
    text += ".fi\n";
  }
  return text +
         ".SH EXIT STATUS\n0 answered; 1 a check, a bot or a job failed; 2 bad input; 3 stopped by a limit "
         "or a signal.\n"
         ".SH SEE ALSO\n.BR bullpen-check (1)\n";
}

std::string option_words(const std::vector<Option>& options) {
  std::string words;
  for (const Option& option : options) words += " --" + option.name;
  return words;
}

std::string bash_completion() {
  std::string cases;
  std::string first_words;
  std::string pile_words;
  for (const Command& command : terminal_commands()) {
    const std::size_t space = command.name.find(' ');
    first_words += " " + command.name.substr(0, space);
    if (space != std::string::npos) pile_words += command.name.substr(space);
    cases += "    \"" + command.name + " \"*) [[ $now == -* ]] && words=\"" + option_words(command.options) +
             option_words(shared_options()) + "\" ;;\n";
  }
  return "_bullpen() {\n  local now=${COMP_WORDS[COMP_CWORD]} words=\n  case "
         "\"${COMP_WORDS[*]:1:COMP_CWORD-1} \" in\n"
         "    \" \") words=\"" +
         first_words + " --help --version\" ;;\n    \"pile \") words=\"" + pile_words + "\" ;;\n" + cases +
         "  esac\n  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$now\")\n}\ncomplete -o default -F "
         "_bullpen bullpen\n";
}

}  // namespace
}  // namespace bullpen::cli

int main(int argc, char** argv) {
  if (argc != 3) return std::fputs("usage: bullpen-manual MAN-PAGE COMPLETION\n", stderr), 2;
  bullpen::io::write_file(argv[1], bullpen::cli::man_page());
  bullpen::io::write_file(argv[2], bullpen::cli::bash_completion());
}
