/** The runtime. It exports nothing: applications reach it through {@code Alf.open()}. */
module dev.roadrunner.executor {
  requires transitive dev.roadrunner.alf;
  requires static jdk.jfr;

  provides dev.roadrunner.alf.spi.AlfProvider with
      dev.roadrunner.executor.LocalProvider;
}
