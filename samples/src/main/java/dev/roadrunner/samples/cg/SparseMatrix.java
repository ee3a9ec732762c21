package dev.roadrunner.samples.cg;

import dev.roadrunner.alf.Ragged;
import java.lang.foreign.MemorySegment;

/** A square matrix in CSR form: a double value and an int column for each entry of each row. */
public record SparseMatrix(Ragged rows, MemorySegment values, MemorySegment columns) {}
