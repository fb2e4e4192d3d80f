<?xml version="1.0" encoding="UTF-8"?>
<!-- Puts axe-core and its licences on the class path. probes/pom.xml gives the version and the checksum. -->
<project default="unpack">
  <property name="axe.archive"
      value="${settings.localRepository}/org/curbcut/npm/axe-core-${axe.version}.tgz"/>
  <available property="cached" file="${axe.archive}"/>

  <target name="fetch" unless="cached">
    <!-- The first value that a property gets stands, so these are in npm's own order. -->
    <property environment="env"/>
    <condition property="registry" value="${env.npm_config_registry}">
      <isset property="env.npm_config_registry"/>
    </condition>
    <condition property="registry" value="${env.NPM_CONFIG_REGISTRY}">
      <isset property="env.NPM_CONFIG_REGISTRY"/>
    </condition>
    <loadfile property="registry" srcFile="${user.home}/.npmrc" quiet="true">
      <filterchain>
        <tokenfilter>
          <containsregex pattern="^\s*registry\s*=\s*(\S+).*" replace="\1"/>
        </tokenfilter>
        <tailfilter lines="1"/>
        <striplinebreaks/>
      </filterchain>
    </loadfile>
    <property name="registry" value="https://registry.npmjs.org"/>
    <loadresource property="address">
      <string value="${registry}"/>
      <filterchain>
        <replaceregex pattern="/*$" replace="/axe-core/-/axe-core-${axe.version}.tgz"/>
      </filterchain>
    </loadresource>

    <!-- Another build may be running, and must never see half a file. -->
    <dirname property="cache" file="${axe.archive}"/>
    <mkdir dir="${cache}"/>
    <tempfile property="download" destdir="${cache}" suffix=".part" deleteonexit="true"/>
    <get src="${address}" dest="${download}" tryGzipEncoding="false"/>
    <fail message="${address} does not have the checksum that probes/pom.xml gives.">
      <condition>
        <not>
          <checksum file="${download}" algorithm="SHA-512" property="${axe.sha512}"/>
        </not>
      </condition>
    </fail>
    <move file="${download}" tofile="${axe.archive}"/>
  </target>

  <target name="unpack" depends="fetch">
    <untar src="${axe.archive}" compression="gzip" dest="${project.build.outputDirectory}">
      <patternset includes="package/axe.min.js package/LICENSE*"/>
      <firstmatchmapper>
        <globmapper from="package/LICENSE*" to="META-INF/axe-core/LICENSE*"/>
        <flattenmapper/>
      </firstmatchmapper>
    </untar>
  </target>
</project>
