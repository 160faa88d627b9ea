<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hypertwist-solve">
    <comment>Hypertwist solve</comment>
    <sub-class-of type="text/plain"/>
    <icon name="hypertwist"/>
    <glob pattern="*.twist"/>
  </mime-type>

  <!-- No pattern for the name, which would claim every other program's RON too. -->
  <mime-type type="application/x-hypertwist-puzzle">
    <comment>Hypertwist puzzle</comment>
    <sub-class-of type="text/plain"/>
    <icon name="hypertwist"/>
    <magic>
      <match type="string" offset="0" value="Puzzle(">
        <match type="string" offset="7:2048" value="format:"/>
      </match>
      <match type="string" offset="0:1024" value="\nPuzzle(">
        <match type="string" offset="7:2048" value="format:"/>
      </match>
    </magic>
  </mime-type>

  <!-- The low weight leaves *.log to ordinary logs, unless the first word says otherwise. -->
  <mime-type type="application/x-magiccube4d-log">
    <comment>MagicCube4D log</comment>
    <sub-class-of type="text/plain"/>
    <icon name="hypertwist"/>
    <glob pattern="*.log" weight="10"/>
    <magic priority="80">
      <match type="string" offset="0" value="MagicCube4D "/>
    </magic>
  </mime-type>

  <mime-type type="application/x-hyperspeedcube-log">
    <comment>Hyperspeedcube log</comment>
    <sub-class-of type="text/plain"/>
    <icon name="hypertwist"/>
    <glob pattern="*.hsc"/>
    <magic priority="80">
      <match type="string" offset="0:8" value=" Hyperspeedcube puzzle log"/>
    </magic>
  </mime-type>
</mime-info>
