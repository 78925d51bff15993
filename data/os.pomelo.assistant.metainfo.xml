<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>os.pomelo.assistant</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND CC-BY-4.0 AND LGPL-2.1-or-later AND LicenseRef-Unicode-3.0</project_license>
  <name>Pomelo Assistant</name>
  <name xml:lang="zh_TW">Pomelo 小幫手</name>
  <name xml:lang="zh_CN">Pomelo 小帮手</name>
  <summary>A small robot that walks on your desktop and does what you ask</summary>
  <summary xml:lang="zh_TW">在桌面上走來走去、幫你做事的小機器人</summary>
  <summary xml:lang="zh_CN">在桌面上走来走去、帮你做事的小机器人</summary>
  <description>
    <p>Pomi takes requests in Chinese or English, and works offline. It opens programs, sets the volume, finds documents and keeps reminders.</p>
    <p xml:lang="zh_TW">小柚聽得懂中文和英文，不用連網就能幫你開程式、調音量、找檔案、設提醒。</p>
    <p xml:lang="zh_CN">小柚听得懂中文和英文，不用联网就能帮你打开应用、调音量、找文件、设提醒。</p>
    <p>Everyday commands run at once. Anything else goes to a language model on your own computer, which Pomi offers to download.</p>
    <p xml:lang="zh_TW">常用的指令會立刻執行；其他問題交給你電腦上的語言模型，小柚會先問你要不要下載。</p>
    <p xml:lang="zh_CN">常用的指令会立刻执行；其他问题交给你电脑上的语言模型，小柚会先问你要不要下载。</p>
  </description>
  <launchable type="desktop-id">pomelo-assistant.desktop</launchable>
  <provides>
    <binary>pomelo-assistant</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
