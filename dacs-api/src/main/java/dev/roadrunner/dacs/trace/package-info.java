/**
 * The trace file: what ran where, and when. {@link dev.roadrunner.dacs.trace.TraceRecord} lists
 * what it holds. This is format 1, which every later release reads.
 *
 * <pre>
 * file    +---------------------------+---------+-------+-------+-----
 *         | 89 52 52 54 0D 0A 1A 0A   | version | chunk | chunk | ...
 *         +---------------------------+---------+-------+-------+-----
 *           8 bytes, with "RRT"         u32
 *
 * chunk   +--------+-------------------+--------------------+--------+--------+-----
 *         | length | CRC-32C of length | CRC-32C of records | record | record | ...
 *         +--------+-------------------+--------------------+--------+--------+-----
 *           u32      u32                 u32                  length bytes, at most 16 MiB
 *
 * record  +--------+--------+-------+-------+-----
 *         | kind   | length | field | field | ...
 *         +--------+--------+-------+-------+-----
 *           number   number   length bytes
 * </pre>
 *
 * <p>A <em>u32</em> is little-endian. A <em>number</em> is 64 bits in unsigned LEB128: seven bits a
 * byte, lowest first, with the top bit set on all bytes but the last. A field is a number or a
 * <em>text</em>, which is a number of bytes and then that much UTF-8. A record's fields are the
 * components of its Java record, in order.
 *
 * <h2>Whole, cut short or damaged</h2>
 *
 * A chunk of length 0 says that the trace is whole up to there; more chunks may follow. A file that
 * does not end with one is <em>cut short</em>, and its complete chunks are valid. A wrong checksum
 * means damage. The length has a checksum of its own, so that damage cannot pass for an early end.
 *
 * <h2>How the format grows</h2>
 *
 * A release may add kinds, and add fields at the end of a kind, and still write version 1. Readers
 * skip the kinds and fields that they do not know, and take a missing field as 0 or as empty text,
 * so that must be a new field's way to say "not recorded". No record is encoded relative to
 * another. Kinds and fields are never removed, reordered or given another meaning. The version
 * rises only for a change that an older reader would get wrong.
 */
@NullMarked
package dev.roadrunner.dacs.trace;

import org.jspecify.annotations.NullMarked;
