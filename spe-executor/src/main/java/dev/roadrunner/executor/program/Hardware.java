package dev.roadrunner.executor.program;

import dev.roadrunner.executor.program.dma.DmaQueue;
import dev.roadrunner.executor.program.dma.LockLines;
import dev.roadrunner.executor.program.dma.Region;
import dev.roadrunner.executor.program.dma.Reservation;
import dev.roadrunner.executor.program.sync.Party;

/** The parts of an SPE that outlast a program. */
record Hardware(
    int index,
    Party party,
    Region store,
    Channels channels,
    DmaQueue queue,
    LockLines lines,
    Reservation reservation) {}
