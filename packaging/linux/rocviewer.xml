<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rocviewer-project">
    <comment>ROC Viewer project</comment>
    <icon name="rocviewer"/>
    <glob pattern="*.rocproj"/>
  </mime-type>
</mime-info>
