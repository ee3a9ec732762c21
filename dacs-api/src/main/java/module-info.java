/** Describes the accelerators that a host program runs on. */
module dev.roadrunner.dacs {
  requires static transitive org.jspecify;

  exports dev.roadrunner.dacs;
  exports dev.roadrunner.dacs.trace;
}
