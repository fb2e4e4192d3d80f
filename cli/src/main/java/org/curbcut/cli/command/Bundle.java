package org.curbcut.cli.command;

import picocli.CommandLine.Command;

@Command(
    name = "bundle",
    description = "Hand a run's open rows to an outside judge, and take its verdicts.",
    synopsisSubcommandLabel = "COMMAND")
final class Bundle {}
