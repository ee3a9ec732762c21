package dev.roadrunner.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Starts a tool by name. */
@Command(name = "./roadrunner", subcommands = TraceCommand.class)
public final class Roadrunner {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Roadrunner() {}

  /** Exits with 0 on success, 1 if the tool failed, and 2 on bad use. */
  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Roadrunner()).setExpandAtFiles(false);
  }
}
