package pinchpoint.weaver.weave;

/** Something to insert between two instructions. Probes are numbered from zero in each method. */
sealed interface Mark {
  /** Records the probe. */
  record Hit(int probe) implements Mark {}

  /** Records the probe unless the register holds null. */
  record HitUnlessNull(int probe, int register) implements Mark {}

  /** Keeps the probe's number in the scratch register, where no call is allowed. */
  record Note(int probe) implements Mark {}

  /** Records the probe in the scratch register: the one noted, or else one recorded already. */
  record HitNoted() implements Mark {}
}
