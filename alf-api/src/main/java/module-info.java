/** What kernels and host programs compile against. The runtime is found as a service. */
module dev.roadrunner.alf {
  requires transitive dev.roadrunner.dacs;

  exports dev.roadrunner.alf;
  exports dev.roadrunner.alf.spi;
  exports dev.roadrunner.spe;

  uses dev.roadrunner.alf.spi.AlfProvider;
}
